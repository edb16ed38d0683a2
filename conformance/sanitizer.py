"""Right programs still give their values under -fsanitize=address, and it reports nothing."""

import dataclasses

from conformance import hip_programs, piglit
from conformance.random_kernels import compare
from conformance.setup import Setup
from conformance.vulkan.runtimes import Vulkan

FLAG = "-fsanitize=address"


def on_piglit(setup: Setup) -> bool:
    """piglit's tests pass under Vulkan with -fsanitize=address, unless they leave their buffers."""
    device = Vulkan.of(setup, "--enable-global-offset", FLAG)
    return piglit.passes_on(setup, device, device.loader, "checked")


def on_random(setup: Setup) -> bool:
    """The programs of `random` agree with the model, with -fsanitize=address."""
    checked = [dataclasses.replace(each, flags=(*each.flags, FLAG)) for each in setup.runtimes]
    return compare.on(dataclasses.replace(setup, count=setup.count or 300), checked)


def on_hip(setup: Setup) -> bool:
    """The self-checking HIP programs pass on each runtime with -fsanitize=address."""
    return hip_programs.built_with(setup, FLAG)
