"""The suites that run compute shaders."""
