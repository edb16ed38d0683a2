"""The benchmarks. `./dev bench` runs them; docs/results.md has the figures."""
