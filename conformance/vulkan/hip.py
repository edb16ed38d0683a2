"""Runs HIP programs on Vulkan, so that a complaint of the validation layers ends them."""

import dataclasses
import os
import pathlib

from conformance.setup import Runtime, Setup

VALIDATION, DISCRETE = "VK_LAYER_KHRONOS_validation", "VK_LAYER_GPUCC_discrete"


def variables(build: pathlib.Path, *, discrete: bool, device: str = "") -> dict[str, str]:
    """For the device of that name, or else the toolchain's lavapipe. OpenCL is hidden."""
    tools = build / "vulkan-prefix/share/vulkan"
    actions = ["VK_DBG_LAYER_ACTION_LOG_MSG", "VK_DBG_LAYER_ACTION_BREAK"]
    drivers = {} if device else {"VK_DRIVER_FILES": f"{tools}/icd.d"}
    return drivers | {
        "GPUCC_DEVICE": device or "vulkan",
        "OCL_ICD_VENDORS": os.devnull,
        "VK_LAYER_PATH": f"{tools}/explicit_layer.d:{build}/lib/layers",
        # The first is nearest to the program, so the discrete GPU's rules are what is validated.
        "VK_INSTANCE_LAYERS": f"{VALIDATION}:{DISCRETE}" if discrete else VALIDATION,
        "VK_KHRONOS_VALIDATION_VALIDATE_SYNC": "true",
        "VK_KHRONOS_VALIDATION_REPORT_FLAGS": "error",
        "VK_KHRONOS_VALIDATION_DEBUG_ACTION": ",".join(actions),
        "MESA_SHADER_CACHE_DIR": str(build / "test/mesa-cache"),
    }


@dataclasses.dataclass(frozen=True)
class OnVulkan(Runtime):
    build: pathlib.Path = pathlib.Path()
    #: Behind runtime/test/Discrete.
    discrete: bool = False

    def environment(self) -> dict[str, str]:
        return os.environ | variables(self.build, discrete=self.discrete, device=self.device)


def runtimes(setup: Setup) -> tuple[Runtime, ...]:
    """All that HIP programs are tested on, or those of the device that the user has named."""
    prefix, named = setup.pocl.prefix, setup.vulkan
    if named and named.name != "lavapipe":
        return (
            *setup.runtimes,
            OnVulkan(named.name, prefix, device=named.device, build=setup.build),
        )
    if (setup.reference and not named) or not (setup.build / "vulkan-prefix").exists():
        return setup.runtimes
    plain = OnVulkan("lavapipe", prefix, build=setup.build)
    return (*setup.runtimes, plain, dataclasses.replace(plain, name="discrete", discrete=True))
