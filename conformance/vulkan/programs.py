"""Compares the generated kernels on lavapipe with PoCL's own build of their source."""

import pathlib
import tempfile

import numpy as np

from conformance import isolated, opencl
from conformance.setup import Setup, ToolError, run, tally
from conformance.vulkan import generator
from conformance.vulkan.lavapipe import Lavapipe, Reference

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
    device, reference = Lavapipe.of(setup, *flags), Reference.of(setup)
    try:
        with tempfile.TemporaryDirectory() as folder:
            module = pathlib.Path(folder) / "k.spv"
            run(setup.gpucc, "-w", OPTIONS, *device.flags, "-", "-o", module, text=text)
            got = isolated.execute(device, module.read_bytes(), [launch(seed)], timeout=120)[0]
        wanted = isolated.execute(reference, text, [launch(seed)], OPTIONS, 120)[0]
    except ToolError as error:
        return f"FAILED with --seed {seed} --count 1: {error}"
    for index, (ours, theirs) in enumerate(zip(got.arguments, wanted.arguments, strict=True)):
        if isinstance(ours, np.ndarray) and not np.array_equal(ours, np.asarray(theirs)):
            return f"FAILED with --seed {seed} --count 1: argument {index} differs, with {flags}"
    return ""


def against_pocl(setup: Setup) -> bool:
    """Random control flow and pointers give the same values on lavapipe as on PoCL."""
    seeds = range(setup.seed, setup.seed + (setup.count or 300))
    faults = [fault for seed in seeds if (fault := outcome(setup, seed))]
    return tally("random programs with PoCL's values", len(seeds), faults)
