"""Runs the benchmarks."""

import argparse
import pathlib
import subprocess
import sys
from collections.abc import Callable

from bench import calls, code_size, compile_time, growth, hip_runtime, kernel_time, scale
from bench.vulkan import code, hip, real_code, shaders
from conformance.real import real_files
from conformance.setup import Runtime, Setup, run


def reader(setup: Setup) -> bool:
    """Reading SPIR-V, at one size and at ten times that, beside the bare decoder."""
    largest = max(real_files(), key=lambda file: len(file.kernels))
    module = setup.build / "bench-reader.spv"
    run(setup.gpucc, "-w", *largest.flags, largest.path, "-o", module)
    return subprocess.call([setup.build / "bin/gpucc-bench-reader", module]) == 0


BENCHMARKS: dict[str, Callable[[Setup], bool]] = {
    "compile-time": compile_time.beside_peers,
    "vulkan-compile": compile_time.vulkan_beside_opencl,
    "code-size": code_size.beside_clang,
    "kernel-time": kernel_time.beside_stock,
    "scale": scale.every_shape,
    "hip": hip_runtime.beside_opencl,
    "hip-reduce": hip_runtime.beside_sub_groups,
    "hip-compile": compile_time.both_beside_one,
    "hip-radv": code.beside_code_object,
    "radv": real_code.beside_code_objects,
    "calls": calls.compare_modes,
    "reader": reader,
    "vulkan": shaders.against_glsl,
    "hip-vulkan": hip.beside_glsl,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench")
    known = BENCHMARKS | growth.SHAPES
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)}; all by default")
    parser.add_argument("--build", type=pathlib.Path, required=True)
    parser.add_argument("--pocl", type=pathlib.Path, required=True)
    parser.add_argument("--intel", type=pathlib.Path, required=True)
    args = parser.parse_args()
    if unknown := set(args.names) - known.keys():
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")
    runtimes = (Runtime("PoCL", args.pocl), Runtime("Intel", args.intel))
    setup, met = Setup(args.build.resolve(), runtimes), True
    for name in args.names or BENCHMARKS:
        print(f"\n{name}: {known[name].__doc__}", flush=True)
        met &= known[name](setup)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
