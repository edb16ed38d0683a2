"""The cases of values.py, launched through the HIP runtime."""

import ctypes
import functools
import json
import pathlib
import tempfile

import numpy as np

from conformance import isolated
from conformance.abi import model, values
from conformance.abi.campaign import DIALECT_FLAGS, Check, campaign
from conformance.abi.generator import Features
from conformance.setup import Runtime, Setup, ToolError, run
from conformance.vulkan import hip

COPY_ANY_WAY = 4


def launch_all(library: str, code: bytes, launches: list[isolated.Launch]) -> list[isolated.Launch]:
    runtime = ctypes.CDLL(library)

    def call(name: str, *arguments: object) -> None:
        if status := getattr(runtime, name)(*arguments):
            raise ToolError(f"{name} gives {status}")

    module, kernel = ctypes.c_void_p(), ctypes.c_void_p()
    call("hipModuleLoadData", ctypes.byref(module), code)
    for launch in launches:
        sent, buffers = [], []
        for argument in launch.arguments:
            if isinstance(argument, np.ndarray):
                address, size = ctypes.c_void_p(), ctypes.c_size_t(argument.nbytes)
                call("hipMalloc", ctypes.byref(address), size)
                call("hipMemcpy", address, argument.ctypes, size, COPY_ANY_WAY)
                buffers.append((argument.ctypes, address, size))
                sent.append(bytes(address))
            else:
                assert isinstance(argument, bytes)
                sent.append(argument)
        call("hipModuleGetFunction", ctypes.byref(kernel), module, launch.kernel.encode())
        addresses = (ctypes.c_char_p * len(sent))(*sent)
        call("hipModuleLaunchKernel", kernel, *[1] * 6, 0, None, addresses, None)
        for buffer in buffers:
            call("hipMemcpy", *buffer, COPY_ANY_WAY)
    return launches


def faults(
    setup: Setup, runtime: Runtime, flags: list[str], cases: list[model.Case]
) -> dict[int, str]:
    with tempfile.TemporaryDirectory() as folder:
        bundle = pathlib.Path(folder, "out.co")
        command = [setup.gpucc, "-w", "--genco", *flags, *DIALECT_FLAGS["hip"], "-", "-o", bundle]
        run(*command, text=values.source("hip", cases))
        interface = json.loads(run(setup.gpucc, "abi", bundle, "--format=json"))
        code = bundle.read_bytes()
    plans = values.plans_for("hip", interface, cases)
    library = str(setup.build / "lib/libgpucc-hip.so")
    launches = [launch for launch, _ in plans]
    environment = runtime.environment()
    done = isolated.in_child(launch_all, library, code, launches, environment=environment)
    return values.differences(done, plans)


def everywhere(setup: Setup) -> bool:
    """Every member arrives through the HIP runtime, on OpenCL and on Vulkan."""
    results = []
    for runtime in hip.runtimes(setup):
        # It does not report cl_khr_fp16, so the runtime refuses such code.
        lacking = ("half",) if runtime.name == "PoCL" else ()
        checks = [
            Check(
                " ".join(flags),
                Features("hip", runnable=True, variadic=False, lacking=lacking),
                functools.partial(values.source, "hip"),
                functools.partial(faults, setup, runtime, flags),
            )
            for flags in (["-O2"], ["-O0"], ["-O2", "--abi=fast"], ["-O0", "--abi=fast"])
        ]
        results.append(campaign(setup, f"values through HIP on {runtime.name}", checks, 1000, 40))
    return all(results)
