"""A Vulkan driver, as one more runtime for the suites that were written for OpenCL."""

import dataclasses
import pathlib

from conformance.setup import Runtime, Setup

TARGET = "--target-env=vulkan1.3"


@dataclasses.dataclass(frozen=True)
class Vulkan(Runtime):
    """The shim stands in for OpenCL. The prefix only has a loader for programs to link to."""

    build: pathlib.Path = pathlib.Path()
    driver: pathlib.Path | None = None

    @staticmethod
    def of(setup: Setup, *flags: str) -> "Vulkan":
        driver = setup.vulkan_driver
        name = driver.stem if driver else "lavapipe"
        return Vulkan(name, setup.runtimes[0].prefix, (TARGET, *flags), setup.build, driver)

    @property
    def tools(self) -> pathlib.Path:
        """The prefix of lavapipe, the layers and the newest spirv-val."""
        return self.build / "vulkan-prefix"

    def environment(self) -> dict[str, str]:
        return super().environment() | {
            "VK_DRIVER_FILES": str(self.driver or self.tools / "share/vulkan/icd.d"),
            "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
        }

    @property
    def loader(self) -> str:
        return str(self.build / "lib/libgpucc-vulkan-shim.so")


class Reference(Runtime):
    """PoCL, without its usual loops over work-items, which crash on irreducible control flow."""

    @staticmethod
    def of(setup: Setup) -> "Reference":
        return Reference("PoCL", setup.runtimes[0].prefix)

    def environment(self) -> dict[str, str]:
        return super().environment() | {"POCL_WORK_GROUP_METHOD": "cbs"}
