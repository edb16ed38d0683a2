"""The benchmarks. `./dev bench` runs them; docs/performance.md has the figures."""
