"""Runs the long suites."""

import argparse
import pathlib
import sys
from collections.abc import Callable

from conformance import (
    builtin_values,
    builtins,
    environments,
    features,
    fuzz,
    hip_programs,
    hip_runtime,
    hip_warps,
    lit_tests,
    modules,
    piglit,
    real,
    real_values,
    sabotage,
    shipping,
)
from conformance.abi import differential, values
from conformance.random_kernels import compare
from conformance.setup import Runtime, Setup, ToolError
from conformance.vulkan import suites as vulkan


def sabotaged(setup: Setup) -> bool:
    """Each suite fails when gpucc refuses everything, and when it corrupts a result."""
    return sabotage.every_suite(setup, SUITES)


SUITES: dict[str, Callable[[Setup], bool]] = {
    "abi-clang": differential.against_clang,
    "abi-plugin": differential.against_plugin,
    "abi-values": values.on_devices,
    "abi-amdgpu": values.on_amdgpu_ir,
    "abi-losses": values.losses_are_seen,
    "real-compile": real.compile_everywhere,
    "real-offsets": real.offsets,
    "real-values": real_values.on_pocl,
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
    "hip-rocm": hip_programs.with_rocm,
    "hip-runtime": hip_runtime.everywhere,
    "hip-sanitized": hip_runtime.sanitized,
    **vulkan.SUITES,
    "sabotage": sabotaged,
}


def passes(name: str, setup: Setup) -> bool:
    try:
        return SUITES[name](setup)
    except ToolError as error:
        print(f"FAILED {name}: {error}", flush=True)
        return False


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
        "--vulkan-driver", type=pathlib.Path, help="a driver's .json file, instead of lavapipe"
    )
    parser.add_argument("--clang", default="clang-19", help="the stock Clang to compare with")
    parser.add_argument("--glslang", default="glslang", help="the compiler of the shaders")
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, help="how many cases each suite makes or takes")
    parser.add_argument("--only", default="", help="a regular expression for the cases to take")
    args = parser.parse_args()
    if unknown := set(args.suites) - SUITES.keys():
        parser.error(f"no suite is named {', '.join(sorted(unknown))}")

    prefixes = {"PoCL": args.pocl, "Intel": args.intel}
    runtimes = tuple(Runtime(name, prefix) for name, prefix in prefixes.items() if prefix)
    driver = args.vulkan_driver and args.vulkan_driver.resolve()
    build = args.build.resolve()
    setup = Setup(
        build, runtimes, args.clang, args.glslang, args.seed, args.count, driver, args.only
    )
    failed = [name for name in args.suites or SUITES if not passes(name, setup)]
    print(f"{len(args.suites or SUITES) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
