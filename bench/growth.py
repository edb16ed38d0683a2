"""Shapes of input whose time has to grow in proportion to their size."""

import os
import pathlib
import resource
import subprocess
import tempfile
from collections.abc import Callable
from statistics import median

from bench.calls import print_table
from conformance.setup import Runtime, Setup, run

#: The most that ten times the input may cost.
MAX_GROWTH = 15
ROUNDS = 5
TIMEOUT_SECONDS = 120


def processor_seconds(*command: object) -> float:
    """Of the command and of all that it waits for, which other work does not add to."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([str(word) for word in command], check=True, timeout=TIMEOUT_SECONDS)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def grows_linearly(title: str, size: int, rows: dict[str, Callable[[int], float]]) -> bool:
    """Each row gives the seconds for a size."""
    columns: dict[str, dict[str, str]] = {f"{size:,}": {}, f"{10 * size:,}": {}, "Growth": {}}
    met = True
    for name, seconds in rows.items():
        try:
            small, large = (median(seconds(n) for _ in range(ROUNDS)) for n in (size, 10 * size))
            cells = [f"{small:.3f} s", f"{large:.3f} s", f"{large / small:.1f}"]
            met &= large <= MAX_GROWTH * small
        except subprocess.SubprocessError as failure:
            print(failure)
            cells, met = ["fails"] * len(columns), False
        for column, cell in zip(columns.values(), cells, strict=True):
            column[name] = cell
    print_table(title, columns)
    return met


def compiling(
    setup: Setup, suffix: str, source: Callable[[int], str], *flags: str
) -> Callable[[int], float]:
    def seconds(size: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, f"k{suffix}")
            path.write_text(source(size))
            return processor_seconds(setup.gpucc, *flags, path, "-o", path.with_suffix(".spv"))

    return seconds


def chain_of_values(depth: int) -> str:
    links = (f"LINK int f{n}(int x) {{ return f{n - 1}(x ^ {n}) * 3; }}\n" for n in range(1, depth))
    kernel = f"kernel void k(global int *p) {{ *p = f{depth - 1}(*p); }}\n"
    return f"int f0(int x) {{ return x + 1; }}\n{''.join(links)}{kernel}"


def chain_of_pointers(depth: int) -> str:
    link = "LINK void f{0}(global int *p) {{ p[{0}] += p[0]; f{1}(p); p[0] ^= {0}; }}\n"
    links = (link.format(n, n - 1) for n in range(1, depth))
    kernel = f"kernel void k(global int *p) {{ f{depth - 1}(p); }}\n"
    return f"void f0(global int *p) {{ ++*p; }}\n{''.join(links)}{kernel}"


def call_chain(setup: Setup) -> bool:
    """A chain of 200 to 2,000 calls, for Vulkan."""
    ways = {
        "-O2": ["-DLINK="],
        "noinline": ["-DLINK=__attribute__((noinline))"],
        "-O0": ["-DLINK=", "-O0"],
    }
    rows = {
        f"{kind}, {way}": compiling(setup, ".cl", source, "--target-env=vulkan1.3", *flags)
        for kind, source in (("Values", chain_of_values), ("Pointers", chain_of_pointers))
        for way, flags in ways.items()
    }
    return grows_linearly("Calls in a chain", 200, rows)


def tree_beside_barrier(depth: int) -> str:
    head = "__device__ __noinline__ int"
    link = "{0} f{1}(int x) {{ return f{2}(x) ^ f{2}(x + {1}); }}\n"
    links = (link.format(head, n, n - 1) for n in range(1, depth))
    return (
        f"#include <hip/hip_runtime.h>\n{head} f0(int x) {{ return x * x + 1; }}\n{''.join(links)}"
        f"__global__ void k(int *o) {{\n  o[1] = f{depth - 1}(o[0]);\n"
        "  __syncthreads();\n  o[2] = o[threadIdx.x];\n}\n"
    )


def pure_tree(setup: Setup) -> bool:
    """A tree of pure HIP functions beside a barrier, 30 to 300 deep."""
    rows = {"SPIR-V": compiling(setup, ".hip", tree_beside_barrier)}
    return grows_linearly("Depth of the tree", 30, rows)


def launches(setup: Setup) -> bool:
    """2,000 to 20,000 allocations, each with a launch that follows pointers."""
    program = setup.build / "bench-follow"
    run(setup.gpucc, pathlib.Path(__file__).with_name("follow.hip"), "-o", program)
    layer = os.fspath(setup.build / "lib/libgpucc-lesser-device.so")
    grades = {"as it is": {}, "coarse-grained": {"OPENCL_LAYERS": layer, "LESSER_SVM": "1"}}

    def running(runtime: Runtime, grade: dict[str, str]) -> Callable[[int], float]:
        environment = runtime.environment() | grade
        return lambda size: float(
            subprocess.check_output([program, str(size)], env=environment, timeout=TIMEOUT_SECONDS)
        )

    rows = {
        f"{runtime.name}, {name}": running(runtime, grade)
        for runtime in setup.runtimes
        for name, grade in grades.items()
    }
    return grows_linearly("Live allocations", 2000, rows)


SHAPES: dict[str, Callable[[Setup], bool]] = {
    "scale-chain": call_chain,
    "scale-tree": pure_tree,
    "scale-launches": launches,
}
