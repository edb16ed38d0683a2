"""Times commands in turn, so that a noisy machine treats them alike."""

import dataclasses
import pathlib
import statistics
import subprocess
import time
from collections.abc import Iterable, Sequence

from conformance.setup import Setup

Command = Sequence[object]


@dataclasses.dataclass(frozen=True)
class Cost:
    seconds: float
    #: Of the largest process.
    megabytes: float


def measure(command: Command, folder: pathlib.Path) -> Cost | None:
    """None if the command fails."""
    # A child starts with the peak of its parent, so a small program has to stand between.
    words = ["time", "-f", "%M", "-o", "peak", *map(str, command)]
    start = time.perf_counter()
    status = subprocess.call(words, cwd=folder, stderr=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    return None if status else Cost(seconds, int((folder / "peak").read_text()) / 1024)


def in_turn(commands: Sequence[Command], folder: pathlib.Path, rounds: int) -> list[Cost | None]:
    """The median cost of each command."""
    runs = [[measure(command, folder) for command in commands] for _ in range(rounds)]
    return [median(costs) for costs in zip(*runs, strict=True)]


def median(costs: Iterable[Cost | None]) -> Cost | None:
    """None if any of the runs failed."""
    runs = list(costs)
    known = [cost for cost in runs if cost]
    if len(known) < len(runs):
        return None
    return Cost(statistics.median(c.seconds for c in known), max(c.megabytes for c in known))


def clang_for_amdgpu(setup: Setup, clang: str, *gpus: str) -> list[object]:
    """A stock Clang with the device libraries that gpucc has."""
    libraries = setup.runtimes[0].prefix / "lib/amdgcn/bitcode"
    target = [f"--offload-arch={gpu}" for gpu in gpus] or [
        "--target=amdgcn-amd-amdhsa",
        "-mcpu=gfx90a",
    ]
    return [clang, "-O2", *target, f"--rocm-device-lib-path={libraries}"]
