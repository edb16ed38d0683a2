"""Runs random kernels as gpucc builds them, and as the runtime does."""

import functools
import pathlib
import tempfile

import numpy

from conformance import isolated
from conformance.random_kernels import generator
from conformance.setup import Runtime, Setup, ToolError, in_parallel, run, tally

BATCH = 25


def results(runtime: Runtime, code: bytes | str, seeds: list[int]) -> list[bytes]:
    launches = []
    for seed in seeds:
        numbers = numpy.random.default_rng(seed).integers(0, 1 << 64, generator.INPUTS, "uint64")
        # Small values make comparisons go both ways.
        numbers[::3] %= 5
        out = numpy.zeros(generator.WORK_ITEMS, "uint64")
        launches.append(
            isolated.Launch(f"k{seed}", [numbers, out], (len(out),), (generator.GROUP,))
        )
    finished = isolated.execute(runtime, code, launches, timeout=3600)
    return [numpy.asarray(launch.arguments[1]).tobytes() for launch in finished]


def faults(setup: Setup, runtime: Runtime, seeds: list[int]) -> dict[int, str]:
    text, found = generator.source(seeds), {}
    try:
        expected = results(runtime, text, seeds)
        for level in ("-O0", "-O2"):
            with tempfile.TemporaryDirectory() as folder:
                module = pathlib.Path(folder, "random.spv")
                run(setup.gpucc, "-w", level, "-", "-o", module, text=text)
                actual = results(runtime, module.read_bytes(), seeds)
            for seed, theirs, ours in zip(seeds, expected, actual, strict=True):
                if ours != theirs:
                    found[seed] = f"the values differ at {level}"
    except ToolError as error:
        if len(seeds) == 1:
            return {seeds[0]: str(error)}
        half = len(seeds) // 2
        return faults(setup, runtime, seeds[:half]) | faults(setup, runtime, seeds[half:])
    return found


def against_runtime(setup: Setup) -> bool:
    """Random kernels at -O0 and -O2 give the values of the runtime's own compiler."""
    seeds = list(range(setup.seed, setup.seed + (setup.count or 2000)))
    batches = [seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH)]
    passed = True
    for runtime in setup.runtimes:
        failures = [
            f"FAILED with --seed {seed} --count 1: {fault}\n{generator.source([seed])}"
            for found in in_parallel(functools.partial(faults, setup, runtime), batches)
            for seed, fault in found.items()
        ]
        passed &= tally(f"random kernels on {runtime.name}", len(seeds), failures)
    return passed
