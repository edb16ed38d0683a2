"""The long suites. `./dev conformance` runs them; docs/development.md describes them."""
