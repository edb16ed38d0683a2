"""The Vulkan suites, by name."""

from collections.abc import Callable

from conformance.setup import Setup

SUITES: dict[str, Callable[[Setup], bool]] = {}
