"""Runs the long suites."""

import argparse
import pathlib
import sys
import tempfile
from collections.abc import Callable

from conformance import (
    builtin_values,
    builtins,
    devices,
    environments,
    features,
    fuzz,
    hip_amd,
    hip_libraries,
    hip_programs,
    hip_projects,
    hip_runtime,
    hip_warps,
    lit_tests,
    modules,
    piglit,
    real,
    real_values,
    sabotage,
    sanitizer,
    shipping,
)
from conformance.abi import clangs, differential, hip_values, values
from conformance.gpu import suites as gpu
from conformance.random_kernels import compare
from conformance.setup import Runtime, Setup, ToolError
from conformance.vulkan import suites as vulkan


def sabotaged(setup: Setup) -> bool:
    """Each suite fails when gpucc refuses everything, and when it corrupts a result."""
    return sabotage.every_suite(setup, SUITES)


SUITES: dict[str, Callable[[Setup], bool]] = {
    "abi-clang": differential.against_clang,
    "abi-plugin": differential.against_plugin,
    "abi-clangs": clangs.each_version,
    "abi-values": values.on_devices,
    "abi-amdgpu": values.on_amdgpu_ir,
    "abi-losses": values.losses_are_seen,
    "real-compile": real.compile_everywhere,
    "real-offsets": real.offsets,
    "real-values": real_values.on_first,
    "real-profiles": modules.profiles,
    "builtins": builtins.sweep,
    "environments": environments.sweep,
    "features": features.sweep,
    "builtin-values": builtin_values.everywhere,
    "round-trip": modules.round_trip,
    "verdicts": modules.verdicts,
    "fuzz": fuzz.every_parser,
    "install": shipping.installed_tree,
    "package": shipping.package,
    "redis": shipping.remote_cache,
    "random": compare.against_runtime,
    "piglit": piglit.everywhere,
    "cases": lit_tests.cases,
    "hip-warps": hip_warps.divergence,
    "hip-programs": hip_programs.everywhere,
    "hip-abi": hip_values.everywhere,
    "hip-rocm": hip_programs.with_rocm,
    "hip-amd": hip_amd.same_abi,
    "hip-libraries": hip_libraries.everywhere,
    "hip-projects": hip_projects.build_systems,
    "hip-runtime": hip_runtime.everywhere,
    "hip-sanitized": hip_runtime.sanitized,
    **vulkan.SUITES,
    "checked-piglit": sanitizer.on_piglit,
    "checked-random": sanitizer.on_random,
    "checked-hip": sanitizer.on_hip,
    "gpu-radv": gpu.radv,
    "gpu-ocloc": gpu.ocloc,
    "sabotage": sabotaged,
}
#: The suites that run on a device, which --device can name.
ON_OPENCL = "abi-values real-profiles real-values builtin-values random piglit cases"
ON_VULKAN = "vk-abi vk-real vk-builtins vk-programs vk-ulps vk-piglit vk-cases checked-piglit"
ON_EITHER = "hip-warps hip-programs hip-abi hip-libraries hip-runtime checked-hip"


def passes(name: str, setup: Setup) -> bool:
    try:
        return SUITES[name](setup)
    except ToolError as error:
        print(f"FAILED {name}: {error}", flush=True)
        return False


def run_suites(names: list[str], setup: Setup) -> int:
    failed = [name for name in names if not passes(name, setup)]
    print(f"{len(names) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="./dev conformance",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="\n".join(f"  {name:16}{suite.__doc__}" for name, suite in SUITES.items()),
    )
    parser.add_argument("suites", nargs="*", help="the suites to run; all by default")
    parser.add_argument("--build", type=pathlib.Path, required=True)
    parser.add_argument("--pocl", type=pathlib.Path, required=True, help="the prefix that has PoCL")
    parser.add_argument("--intel", type=pathlib.Path, help="the prefix that has Intel's runtime")
    parser.add_argument(
        "--device", metavar="TEXT", help="run the suites of values on the device with this name"
    )
    parser.add_argument("--glslang", default="glslang", help="the compiler of the shaders")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, help="how many cases each suite makes or takes")
    parser.add_argument("--only", default="", help="a regular expression for the cases to take")
    args = parser.parse_args()
    if unknown := set(args.suites) - SUITES.keys():
        parser.error(f"no suite is named {', '.join(sorted(unknown))}")

    prefixes = {"PoCL": args.pocl, "Intel": args.intel}
    runtimes = tuple(Runtime(name, prefix) for name, prefix in prefixes.items() if prefix)
    setup = Setup(args.build.resolve(), runtimes, args.glslang, args.seed, args.count, args.only)
    if args.device is None:
        return run_suites(args.suites or list(SUITES), setup)
    with tempfile.TemporaryDirectory() as folder:
        try:
            setup = devices.named(setup, args.device, pathlib.Path(folder))
        except ToolError as error:
            sys.exit(f"{parser.prog}: error: {error}")
        own = f"{ON_OPENCL if setup.runtimes else ''} {ON_VULKAN if setup.vulkan else ''}"
        fitting = f"{own} {ON_EITHER}".split()
        if others := [name for name in args.suites if name not in fitting]:
            sys.exit(f"{parser.prog}: error: {others[0]} does not run on that device")
        return run_suites(args.suites or fitting, setup)


if __name__ == "__main__":
    sys.exit(main())
