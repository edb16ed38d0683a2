"""What each ABI mode costs in calls that pass aggregates and are not inlined."""

import pathlib
import re
import statistics
import tempfile

import numpy as np

from conformance import isolated
from conformance.setup import Setup, run

SOURCE = pathlib.Path(__file__).with_name("calls.hip")
HIP = ["-nogpuinc", "--cuda-device-only", "-nogpulib", "-O2", str(SOURCE)]
MODES = ("clang", "safe", "fast")
KERNELS = re.findall(r"^BENCHMARK\((\w+)", SOURCE.read_text(), re.M)
ROUNDS, REPEATS = 200_000, 9


def costs(*compiler: object) -> dict[str, tuple[int, int]]:
    """By kernel: its scratch, and the instructions in it and in the function that it calls."""
    text = run(*compiler, *HIP, "-S", "-o", "-")
    counts = {
        name: len(re.findall(r"^\t[a-z]", body, re.M))
        for name, body in re.findall(r"^(\w+):.*?\n(.*?)^\.Lfunc_end", text, re.M | re.S)
    }
    scratch = dict(re.findall(r"\.name: +(\w+)\n +\.private_segment_fixed_size: (\d+)", text))
    return {k: (int(scratch[f"k{k}"]), counts[f"k{k}"] + counts[f"step{k}"]) for k in KERNELS}


def print_table(title: str, columns: dict[str, dict[str, str]]) -> None:
    print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")


def on_gpu(setup: Setup, gpu: str) -> bool:
    target = f"--offload-arch={gpu}"
    measured = {"Clang 19": costs(setup.clang, target)}
    measured |= {mode: costs(setup.gpucc, "-w", target, f"--abi={mode}") for mode in MODES}
    for column in measured.values():
        column["total"] = (sum(c[0] for c in column.values()), sum(c[1] for c in column.values()))
    cells = {
        name: {k: f"{s} / {n}" for k, (s, n) in column.items()} for name, column in measured.items()
    }
    print_table(f"{gpu}: scratch bytes / instructions", cells)
    stock, safe, fast = (measured[name]["total"] for name in ("Clang 19", "safe", "fast"))
    return safe[0] <= stock[0] and safe[1] <= stock[1] and 2 * fast[0] <= stock[0]


def on_pocl(setup: Setup) -> bool:
    times: dict[str, dict[str, str]] = {}
    results = []
    for mode in MODES:
        with tempfile.TemporaryDirectory() as folder:
            module = pathlib.Path(folder) / "calls.spv"
            run(setup.gpucc, f"--abi={mode}", *HIP, "-o", module)
            launches = [
                isolated.Launch(
                    f"k{k}", [np.full(128, 0x3E010101, np.uint32), np.int32(ROUNDS).tobytes()]
                )
                for k in KERNELS
                for _ in range(REPEATS)
            ]
            done = isolated.execute(setup.runtimes[0], module.read_bytes(), launches)
        medians = {
            k: statistics.median(d.seconds for d in done if d.kernel == f"k{k}") for k in KERNELS
        }
        medians["total"] = sum(medians.values())
        times[mode] = {k: f"{seconds / ROUNDS * 1e9:.1f}" for k, seconds in medians.items()}
        # The first word is a checksum; the rest includes padding.
        results.append([np.asarray(d.arguments[0])[0] for d in done])
    print_table("PoCL: nanoseconds a call", times)
    return all(result == results[0] for result in results)


def compare_modes(setup: Setup) -> bool:
    """Calls with aggregates, in each ABI mode, beside Clang 19."""
    return all([on_gpu(setup, "gfx90a"), on_gpu(setup, "gfx1100"), on_pocl(setup)])
