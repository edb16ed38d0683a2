"""RADV, AMD's Vulkan driver, and ocloc, Intel's compiler for OpenCL, from Debian's packages."""

import abc
import dataclasses
import json
import os
import pathlib
import re
import subprocess
import tempfile
from collections.abc import Sequence
from typing import Any

from conformance.debian import unpacked
from conformance.setup import ToolError, run

LIBRARIES = "usr/lib/x86_64-linux-gnu"
#: In seconds, for one module.
TIMEOUT = 900


def execute(command: Sequence[object], folder: str, **variables: object) -> str:
    """Returns both of the command's streams, or raises with their end."""
    try:
        done = subprocess.run(
            [str(word) for word in command],
            cwd=folder,
            env=os.environ | {name: str(value) for name, value in variables.items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        raise ToolError("the driver's compiler did not finish") from None
    if done.returncode:
        raise ToolError(f"the driver's compiler ended with {done.returncode}: {done.stdout[-800:]}")
    return done.stdout


@dataclasses.dataclass(frozen=True)
class Compiler(abc.ABC):
    build: pathlib.Path
    #: The GPU, as the driver names it.
    device: str

    @abc.abstractmethod
    def machine_code(self, module: pathlib.Path, *options: str) -> dict[str, str]:
        """By kernel."""

    @abc.abstractmethod
    def write_profile(self, path: pathlib.Path) -> None:
        """From what the driver itself says of the device."""

    @abc.abstractmethod
    def build_kernels(self, module: pathlib.Path, interface: dict[str, Any]) -> None:
        """Raises unless each kernel has machine code."""


class RADV(Compiler):
    def execute(self, tool: str, *arguments: object, **variables: object) -> str:
        libraries = unpacked("mesa-vulkan-drivers", with_libraries=True) / LIBRARIES
        driver = {"library_path": f"{libraries}/libvulkan_radeon.so", "api_version": "1.3.0"}
        with tempfile.TemporaryDirectory() as folder:
            manifest = pathlib.Path(folder, "radv.json")
            manifest.write_text(json.dumps({"file_format_version": "1.0.0", "ICD": driver}))
            return execute(
                [self.build / "bin" / tool, *arguments],
                folder,
                LD_LIBRARY_PATH=libraries,
                VK_DRIVER_FILES=manifest,
                VK_INSTANCE_LAYERS="",
                RADV_FORCE_FAMILY=self.device,
                MESA_SHADER_CACHE_DISABLE="true",
                **variables,
            )

    def machine_code(self, module: pathlib.Path, *options: str) -> dict[str, str]:
        log = self.execute("gpucc-pipelines", module.resolve(), *options, RADV_DEBUG="shaders")
        return dict(re.findall(r"^kernel (\S+):\n.*?^disasm:\n(.*?\n)\n", log, re.M | re.S))

    def write_profile(self, path: pathlib.Path) -> None:
        self.execute("gpucc", "devices", "--api=vulkan", "--format=json", "-o", path)

    def build_kernels(self, module: pathlib.Path, interface: dict[str, Any]) -> None:
        # The back end then checks its own IR after each pass.
        self.execute("gpucc-pipelines", module, ACO_DEBUG="validateir")


class Ocloc(Compiler):
    DUMP = {"IGC_ShaderDumpEnable": 1, "IGC_DumpToCurrentDir": 1}

    def execute(
        self, folder: str, module: pathlib.Path, options: Sequence[str], **variables: object
    ) -> str:
        root = unpacked("intel-opencl-icd", with_libraries=True)
        command = [root / "usr/bin/ocloc", "-device", self.device, "-spirv_input", "-file", module]
        command += ["-options", " ".join(options)]
        return execute(command, folder, LD_LIBRARY_PATH=root / LIBRARIES, **variables)

    def machine_code(self, module: pathlib.Path, *options: str) -> dict[str, str]:
        with tempfile.TemporaryDirectory() as folder:
            self.execute(folder, module.resolve(), options, **self.DUMP)
            # A kernel may be compiled for several widths.
            found: dict[str, str] = {}
            for listing in sorted(pathlib.Path(folder).glob("*.asm")):
                title, *lines = listing.read_text().splitlines(keepends=True)
                name = title.split()[-1]
                code = (line for line in lines if line.strip() and not line.startswith("//"))
                found[name] = found.get(name, "") + "".join(code)
        return found

    def write_profile(self, path: pathlib.Path) -> None:
        """ocloc tells its compiler the device's extensions, and a dump shows them."""
        with tempfile.TemporaryDirectory() as folder:
            module = pathlib.Path(folder, "empty.spv")
            run(self.build / "bin/gpucc", "-x", "cl", "-", "-o", module, text="kernel void k() {}")
            self.execute(folder, module, ["-cl-std=CL3.0"], **self.DUMP)
            told = next(pathlib.Path(folder).glob("*_internal_options.txt")).read_text()
        device = {
            "api": "opencl",
            "apiVersion": "3.0",
            "name": self.device,
            "platform": "ocloc",
        } | {
            "embedded": False,
            "addressBits": 64,
            # These two are what the driver of this release reports.
            "spirvVersion": "1.2",
            "maxArgumentBytes": 2048,
            "extensions": re.findall(r"\+(cl_\w+)", told),
            "features": re.findall(r"\+(__opencl_c_\w+)", told),
            "spirvExtensions": [],
        }
        path.write_text(json.dumps({"format": "gpucc-devices", "version": 1, "devices": [device]}))

    def build_kernels(self, module: pathlib.Path, interface: dict[str, Any]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            log = self.execute(folder, module, interface.get("buildOptions", []))
            binary = next(pathlib.Path(folder).glob("*.bin")).read_bytes()
        # It can report an error, or leave a kernel out, and still succeed.
        if error := re.search(r"(?i)\berror\b.*", log):
            raise ToolError(f"the driver's compiler says: {error[0]}")
        for kernel in interface["kernels"]:
            if kernel["symbol"].encode() not in binary:
                raise ToolError(f"the driver's compiler left out {kernel['name']}")
