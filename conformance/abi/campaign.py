"""Checks cases in batches, and reports each failure with its seed and a minimal reproducer."""

import dataclasses
from collections.abc import Callable

from conformance.abi.generator import Features, generate, minimize
from conformance.abi.model import Case
from conformance.setup import Setup, ToolError, in_parallel, tally

DIALECT_FLAGS = {
    "cl": ["-x", "cl", "-cl-std=CL2.0"],
    "clcpp": ["-x", "clcpp", "-cl-std=CLC++1.0"],
    "hip": ["-x", "hip", "-std=c++20", "-nogpuinc", "--cuda-device-only"],
}
#: Making a reproducer small takes many compiles, so only the first few failures get one.
MINIMIZED = 2


@dataclasses.dataclass
class Check:
    """One way to check cases of one dialect."""

    label: str
    features: Features
    source: Callable[[list[Case]], str]
    #: Returns what is wrong, by seed. Raises ToolError if the batch as a whole fails.
    faults: Callable[[list[Case]], dict[int, str]]

    def isolate(self, cases: list[Case]) -> dict[int, str]:
        try:
            return self.faults(cases)
        except ToolError as error:
            if len(cases) == 1:
                return {cases[0].seed: str(error)}
            half = len(cases) // 2
            found = self.isolate(cases[:half]) | self.isolate(cases[half:])
            return found or {cases[0].seed: f"only in a batch of {len(cases)}: {error}"}

    def reproducer(self, seed: int) -> str:
        case = minimize(generate(seed, self.features), lambda c: bool(self.isolate([c])))
        return f"{self.isolate([case]).get(seed, '')}\n{self.source([case])}"


def find_faults(
    setup: Setup, checks: list[Check], total: int, batch: int
) -> list[tuple[Check, int, str]]:
    """Deals the seeds out to the checks in turn, so that one seed always meets the same check."""
    seeds = range(setup.seed, setup.seed + total)
    jobs = []
    for turn, check in enumerate(checks):
        own = [seed for seed in seeds if seed % len(checks) == turn]
        jobs += [(check, own[start : start + batch]) for start in range(0, len(own), batch)]

    def work(job: tuple[Check, list[int]]) -> list[tuple[Check, int, str]]:
        check, numbers = job
        found = check.isolate([generate(seed, check.features) for seed in numbers])
        return [(check, seed, fault) for seed, fault in found.items()]

    return [fault for found in in_parallel(work, jobs) for fault in found]


def campaign(setup: Setup, title: str, checks: list[Check], full_size: int, batch: int) -> bool:
    total = setup.count or full_size
    reports = [
        f"FAILED {title}, {check.label}, with --seed {seed} --count 1:\n"
        + (check.reproducer(seed) if number < MINIMIZED else fault[:300])
        for number, (check, seed, fault) in enumerate(find_faults(setup, checks, total, batch))
    ]
    return tally(title, total, reports)
