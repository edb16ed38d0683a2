"""How time and memory grow with a source, beside Clang's."""

import pathlib
import tempfile

from bench.calls import print_table
from bench.growth import SHAPES
from bench.timing import Command, Cost, clang_for_amdgpu, measure
from conformance.setup import TOOLS, Setup

#: Two runs of one command differ by this much.
NOISE = 1.15


def many_kernels(count: int) -> str:
    body = "(global float *x) {{ size_t i = get_global_id(0); x[i] = x[i] * {0} + 1; }}\n"
    return "".join(f"kernel void k{n}{body.format(n + 2)}" for n in range(count))


def long_function(count: int) -> str:
    step = "  v = v * x[i + {0}] + 1;\n  if (v > {0}) y[i + {0}] = v;\n"
    steps = "".join(step.format(n) for n in range(count))
    head = "kernel void k(global const float *x, global float *y, float v)"
    return f"{head} {{\n  size_t i = get_global_id(0);\n{steps}}}\n"


def describe(small: Cost | None, large: Cost | None) -> str:
    if not (small and large):
        return "fails"
    seconds = f"{small.seconds:.2f} to {large.seconds:.1f} s"
    return f"{seconds}, {small.megabytes:.0f} to {large.megabytes:.0f} MB"


def grows_no_faster(ours: list[Cost | None], theirs: list[Cost | None]) -> bool:
    """Compares what is added, because a quicker start makes any growth look steeper."""
    (a, b), (c, d) = ours, theirs
    if not (a and b and c and d):
        return False
    return b.seconds - a.seconds <= NOISE * (d.seconds - c.seconds) and b.megabytes <= d.megabytes


def beside_clang(setup: Setup) -> bool:
    """1,000 to 10,000 kernels, and a function of 200 to 2,000 statements, beside stock Clang."""
    stock: Command = [TOOLS / "stock-spirv"]
    # Clang has no Vulkan target for OpenCL C, so its SPIR-V stands in.
    targets: dict[str, tuple[str, Command]] = {
        "SPIR-V": ("--target=spirv64", stock),
        "gfx90a": ("--offload-arch=gfx90a", clang_for_amdgpu(setup, setup.clang)),
        "Vulkan": ("--target-env=vulkan1.3", stock),
    }
    sources = {
        "kernels": [many_kernels(1000), many_kernels(10_000)],
        "one function": [long_function(100), long_function(1000)],
    }
    columns: dict[str, dict[str, str]] = {"gpucc": {}, "Clang 19": {}}
    met = True
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        for kind, texts in sources.items():
            for index, text in enumerate(texts):
                (folder / f"{index}.cl").write_text(text)
            for target, (flag, peer) in targets.items():
                costs = [
                    [measure([*compiler, f"{index}.cl", "-o", "out"], folder) for index in (0, 1)]
                    for compiler in ([setup.gpucc, flag], peer)
                ]
                for column, cost in zip(columns.values(), costs, strict=True):
                    column[f"{target}, {kind}"] = describe(*cost)
                met &= grows_no_faster(*costs)
    print_table("Ten times the source", columns)
    return met


def every_shape(setup: Setup) -> bool:
    """Large sources beside stock Clang, and the shapes that have to take linear time."""
    return all([part(setup) for part in (beside_clang, *SHAPES.values())])
