"""The suites that run compute shaders on lavapipe."""
