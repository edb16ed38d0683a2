"""What HIP costs over GLSL and bare Vulkan."""

import os
import pathlib
import subprocess
import tempfile

from bench.hip_runtime import within
from conformance.setup import Setup, run

SOURCE = pathlib.Path(__file__).with_suffix(".hip")
KERNELS = ("saxpy", "stencil", "square", "reduce", "potential")
#: The most that HIP may take, as a multiple of the peer's time.
LIMITS = {"kernel": 1.15, "launch": 1.5}


def beside_glsl(setup: Setup) -> bool:
    """HIP's kernels and launches on lavapipe, beside GLSL and bare dispatches."""
    tools = (setup.build / "vulkan-prefix").resolve()
    with tempfile.TemporaryDirectory() as folder:
        for kernel in KERNELS:
            flags = ["-V", "--target-env", "vulkan1.2", f"-D{kernel.upper()}"]
            run(setup.glslang, *flags, SOURCE.with_suffix(".comp"), "-o", f"{folder}/{kernel}.spv")
        flags = ["--offload-arch=vulkan", "-idirafter", f"{tools}/include"]
        flags += [f"{tools}/lib/libvulkan.so.1", f"-Wl,-rpath,{tools}/lib"]
        run(setup.gpucc, SOURCE, *flags, "-o", f"{folder}/bench")
        only = {"VK_DRIVER_FILES": f"{tools}/share/vulkan/icd.d", "GPUCC_DEVICE": "lavapipe"}
        output = subprocess.check_output("./bench", cwd=folder, env=os.environ | only, text=True)
    return within(LIMITS, output, "lavapipe", "GLSL")
