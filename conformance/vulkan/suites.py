"""The Vulkan suites, by name. Those here run an OpenCL suite under Vulkan."""

import os
import pathlib
import subprocess
import sys
import tempfile
from collections.abc import Callable

from conformance import builtin_values, piglit, real
from conformance.abi import values
from conformance.abi.campaign import campaign
from conformance.setup import TOOLS, Setup, tally
from conformance.tools.kernel_suite import compile_file
from conformance.vulkan import mlir, overloads, precision, programs
from conformance.vulkan.runtimes import TARGET, Vulkan

MAX_SLOWDOWN = 5


def real_compile(setup: Setup) -> bool:
    """Each real file gives a shader that the newest spirv-val accepts, in reasonable time."""
    path = f"{Vulkan.of(setup).tools}/bin{os.pathsep}{os.environ['PATH']}"
    statuses = []
    for version, level in (("1.3", 2), ("1.3", 0), ("1.2", 3), ("1.1", 2)):
        flags = f"--target-env=vulkan{version} -O{level}"
        print(f"real files, {flags}: ", end="", flush=True)
        command = [sys.executable, str(TOOLS / "kernel_suite.py"), "--env", f"vulkan{version}"]
        command += ["--compiler", f"{setup.gpucc} {flags}"]
        statuses.append(subprocess.call(command, env=dict(os.environ, PATH=path)))

    ratios = {}
    with tempfile.TemporaryDirectory() as folder:
        for file in real.real_files():
            arguments = (" ".join(file.flags), file.path, pathlib.Path(folder) / "out")
            times = [
                [compile_file(f"{setup.gpucc} {target}", *arguments)[0] for target in (TARGET, "")]
                for _ in range(3)
            ]
            ratios[file.path] = min(ours for ours, _ in times) / min(peer for _, peer in times)
    ordered = sorted(ratios.values())
    print(
        f"  time against OpenCL's: median {ordered[len(ordered) // 2]:.2f}, worst {ordered[-1]:.2f}"
    )
    slow = [
        f"FAILED {name}: {ratio:.1f} times"
        for name, ratio in ratios.items()
        if ratio >= MAX_SLOWDOWN
    ]
    return tally(f"real files in under {MAX_SLOWDOWN} times", len(ratios), slow) and not any(
        statuses
    )


def real_values(setup: Setup) -> bool:
    """The first kernel of each real file computes under Vulkan what its source does on PoCL."""
    return real.values_on(setup, Vulkan.of(setup))


def abi_values(setup: Setup) -> bool:
    """Every member arrives under Vulkan, wherever the plain data is put."""
    results = []
    for mode, placement in (("safe", "separate"), ("fast", "buffer")):
        device = Vulkan.of(setup, f"--pod-args={placement}")
        checks = [c for c in values.checks(setup, device, mode) if c.features.dialect != "hip"]
        title = f"values on {device.name}, --abi={mode} --pod-args={placement}"
        results.append(campaign(setup, title, checks, 2000, 40))
    return all(results)


def optional_builtins(setup: Setup) -> bool:
    """The optional built-ins give the right values under Vulkan."""
    return builtin_values.on(setup, Vulkan.of(setup))


def piglit_tests(setup: Setup) -> bool:
    """At least 90% of piglit's tests pass under Vulkan."""
    device = Vulkan.of(setup, "--enable-global-offset")
    compiler = " ".join([str(setup.gpucc), *device.flags])
    outcomes = piglit.results(device, "--compiler", compiler, "--shim", device.loader)
    for test, result in outcomes.items():
        if result != "pass":
            print(f"  {result}: {test}")
    passed = list(outcomes.values()).count("pass")
    print(f"piglit on {device.name}: {passed} of {len(outcomes)}")
    return passed >= 0.9 * len(outcomes) > 0


SUITES: dict[str, Callable[[Setup], bool]] = {
    "vk-compile": real_compile,
    "vk-real": real_values,
    "vk-abi": abi_values,
    "vk-programs": programs.against_pocl,
    "vk-ulps": precision.in_ulps,
    "vk-overloads": overloads.sweep,
    "vk-builtins": optional_builtins,
    "vk-mlir": mlir.same_bindings,
    "vk-piglit": piglit_tests,
}
