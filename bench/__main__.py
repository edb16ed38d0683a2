"""Runs the benchmarks."""

import argparse
import pathlib
import subprocess
import sys
from collections.abc import Callable

from bench import calls
from conformance.real import real_files
from conformance.setup import TOOLS, Runtime, Setup, run


def compile_time(setup: Setup) -> bool:
    """The real files to SPIR-V, beside the stock pipeline."""
    command = ["--compiler", f"{setup.gpucc} --target-env=opencl1.2", "--at-least", "1.7"]
    peer = ["--versus", str(TOOLS / "stock-spirv")]
    return subprocess.call([sys.executable, TOOLS / "kernel_suite.py", *command, *peer]) == 0


def reader(setup: Setup) -> bool:
    """Reading SPIR-V, at one size and at ten times that, beside the bare decoder."""
    largest = max(real_files(), key=lambda file: len(file.kernels))
    module = setup.build / "bench-reader.spv"
    run(setup.gpucc, "-w", *largest.flags, largest.path, "-o", module)
    return subprocess.call([setup.build / "bin/gpucc-bench-reader", module]) == 0


BENCHMARKS: dict[str, Callable[[Setup], bool]] = {
    "compile-time": compile_time,
    "calls": calls.compare_modes,
    "reader": reader,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; all by default")
    parser.add_argument("--build", type=pathlib.Path, required=True)
    parser.add_argument("--pocl", type=pathlib.Path, required=True)
    args = parser.parse_args()
    if unknown := set(args.names) - BENCHMARKS.keys():
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")
    setup, met = Setup(args.build.resolve(), (Runtime("PoCL", args.pocl),)), True
    for name in args.names or BENCHMARKS:
        print(f"\n{name}: {BENCHMARKS[name].__doc__}", flush=True)
        met &= BENCHMARKS[name](setup)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
