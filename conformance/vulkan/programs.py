"""Runs random programs under Vulkan."""

from conformance.random_kernels import compare, opencl
from conformance.setup import Setup
from conformance.vulkan.runtimes import Vulkan

#: The batches take these in turn.
VARIANTS = (
    ["-O2"],
    ["-O0"],
    ["-O3", "--spirv-capability=-Int8,-Int16", "--pod-args=push-constants"],
)


class VulkanCampaign(compare.OpenCLCampaign):
    #: These programs are larger.
    batch = 2

    def flags(self, seed: int) -> list[str]:
        return VARIANTS[seed // self.batch % len(VARIANTS)]


def against_pocl(setup: Setup) -> bool:
    """The programs of `random`, and others of tangled jumps and pointers, agree with the model."""
    devices, tangled = [Vulkan.of(setup)], VulkanCampaign(setup, opencl.tangled_program)
    return all([compare.on(setup, devices), tangled.run("tangled programs", 300, devices)])
