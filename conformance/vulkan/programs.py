"""Compares the generated kernels under Vulkan with OpenCL runtimes' builds of their source."""

import functools
import pathlib
import tempfile

import numpy as np

from conformance import isolated, opencl, real
from conformance.setup import Setup, ToolError, in_parallel, run, tally
from conformance.vulkan import generator
from conformance.vulkan.runtimes import Reference, Vulkan

#: The seeds take these in turn.
VARIANTS = (
    ["-O2"],
    ["-O0"],
    ["-O2", "--spirv-capability=-Int8,-Int16", "--pod-args=push-constants"],
)
OPTIONS = "-cl-std=CL3.0"


def launch(seed: int) -> isolated.Launch:
    size = generator.ITEMS * generator.SLICE
    a, b = (np.random.default_rng([seed, i]).integers(0, 256, size, np.uint8) for i in (0, 1))
    arguments: list[opencl.Argument] = [
        a,
        # Sometimes the two buffers are one.
        a if seed % 4 == 0 else b,
        opencl.Local(generator.GROUP * generator.SLICE),
        np.zeros(4 * generator.ITEMS, np.uint32),
        np.uint32(2).tobytes(),
    ]
    return isolated.Launch(f"k{seed}", arguments, (generator.ITEMS,), (generator.GROUP,))


def outcome(setup: Setup, seed: int) -> str:
    text, flags = generator.PRELUDE + generator.kernel(seed), VARIANTS[seed % len(VARIANTS)]
    device = Vulkan.of(setup, *flags)
    try:
        with tempfile.TemporaryDirectory() as folder:
            module = pathlib.Path(folder) / "k.spv"
            run(setup.gpucc, "-w", OPTIONS, *device.flags, "-", "-o", module, text=text)
            got = isolated.execute(device, module.read_bytes(), [launch(seed)], timeout=120)[0]
        # PoCL miscompiles about one in a hundred, so a second compiler may settle a difference.
        for reference in (Reference.of(setup), *setup.runtimes[1:]):
            wanted = isolated.execute(reference, text, [launch(seed)], OPTIONS, 120)[0]
            if real.same(real.contents(got), real.contents(wanted)):
                return ""
            print(f"  seed {seed} differs from the build by {reference.name}", flush=True)
    except ToolError as error:
        return f"FAILED with --seed {seed} --count 1: {error}"
    return f"FAILED with --seed {seed} --count 1: the values differ, with {flags}"


def against_pocl(setup: Setup) -> bool:
    """Random control flow and pointers give the same values under Vulkan as under OpenCL."""
    seeds = range(setup.seed, setup.seed + (setup.count or 300))
    faults = list(filter(None, in_parallel(functools.partial(outcome, setup), seeds)))
    return tally("random programs with a runtime's own values", len(seeds), faults)
