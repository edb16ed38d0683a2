"""A Vulkan driver, as one more runtime for the suites that were written for OpenCL."""

import dataclasses
import os
import pathlib

from conformance.setup import Runtime, Setup

TARGET = "--target-env=vulkan1.3"


@dataclasses.dataclass(frozen=True)
class Vulkan(Runtime):
    """The shim stands in for OpenCL. The prefix only has a loader for programs to link to."""

    build: pathlib.Path = pathlib.Path()

    @staticmethod
    def of(setup: Setup, *flags: str) -> "Vulkan":
        """The device that the user has named, or else the toolchain's lavapipe."""
        device = setup.vulkan or Runtime("lavapipe", setup.pocl.prefix, (TARGET,))
        flags = (*device.flags, *flags)
        return Vulkan(device.name, device.prefix, flags, device=device.device, build=setup.build)

    @property
    def tools(self) -> pathlib.Path:
        """The prefix of lavapipe, the layers and the newest spirv-val."""
        return self.build / "vulkan-prefix"

    def environment(self) -> dict[str, str]:
        own = {"GPUCC_DEVICE": self.device, "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation"}
        if self.device:
            return os.environ | own
        return super().environment() | own | {"VK_DRIVER_FILES": f"{self.tools}/share/vulkan/icd.d"}

    @property
    def loader(self) -> str:
        return str(self.build / "lib/libgpucc-vulkan-shim.so")
