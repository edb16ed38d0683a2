"""Runs random programs in batches, and finds the seeds that are to blame for a failure."""

import abc
import itertools
import os
import pathlib
import re
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Sequence

from conformance.random_kernels.generator import Program
from conformance.setup import Runtime, Setup, ToolError, in_parallel

#: The batches take these in turn.
LEVELS = ("-O2", "-O0", "-O3", "-O2")
#: In seconds, for one process.
TIMEOUT = 120


def execute(command: Sequence[object], folder: pathlib.Path, runtime: Runtime | None) -> str:
    """Returns the output. PoCL keeps its files in the folder, also those of a crash."""
    environment = runtime.environment() if runtime else dict(os.environ)
    environment |= {"POCL_CACHE_DIR": str(folder), "TMPDIR": str(folder)}
    try:
        done = subprocess.run(
            [str(word) for word in command],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        raise ToolError("it does not finish") from None
    if done.returncode:
        # The validation layers write to standard output.
        lines = done.stderr.strip().splitlines() or re.findall("Validation Error.*", done.stdout)
        said = next((line for line in lines if "error" in line), "".join(lines[:1]))
        raise ToolError(f"it ends with {done.returncode}: {said[:300]}")
    return done.stdout


def wrong_value(program: Program, output: str) -> str:
    """The first difference from the model, in lines like those of `gpucc run`."""
    printed = {name: rest for name, _, rest in (x.partition(" = ") for x in output.splitlines())}
    for parameter in program.parameters:
        if parameter.contents:
            words = printed.get(parameter.name, "").split()
            pairs = itertools.zip_longest(words, map(str, parameter.contents), fillvalue="missing")
            for index, (got, right) in enumerate(pairs):
                if got != right:
                    return f"{parameter.name}[{index}] is {got}, not {right}"
    return ""


class Campaign(abc.ABC):
    #: How many consecutive seeds share a process, because starting a runtime takes long.
    batch: int

    def __init__(self, setup: Setup, write: Callable[[int, frozenset[int]], Program]) -> None:
        self.setup, self.write = setup, write

    def flags(self, seed: int) -> list[str]:
        return [LEVELS[seed // self.batch % len(LEVELS)]]

    @abc.abstractmethod
    def source(self, programs: list[Program]) -> str: ...

    @abc.abstractmethod
    def command(self, programs: list[Program], runtime: Runtime) -> list[str]:
        """The arguments of gpucc, for a reader who has saved the source."""

    @abc.abstractmethod
    def output(self, programs: list[Program], runtime: Runtime, folder: pathlib.Path) -> str:
        """The folder is the same for all runtimes that are given these programs together."""

    def attempt(self, programs: list[Program], runtime: Runtime) -> dict[range, str]:
        with tempfile.TemporaryDirectory() as folder:
            return self.faults(programs, runtime, pathlib.Path(folder))

    def faults(
        self, programs: list[Program], runtime: Runtime, folder: pathlib.Path
    ) -> dict[range, str]:
        """What goes wrong, for single seeds, or for several if they only fail together."""
        try:
            output = self.output(programs, runtime, folder)
            wrong = [(p, fault) for p in programs if (fault := wrong_value(p, output))]
            if not wrong:
                return {}
            fault, suspects = wrong[0][1], [[program] for program, _ in wrong]
        except ToolError as error:
            half = len(programs) // 2
            fault, suspects = str(error), [programs[:half], programs[half:]]
        found: dict[range, str] = {}
        for part in suspects if len(programs) > 1 else []:
            found |= self.attempt(part, runtime)
        return found or {range(programs[0].seed, programs[-1].seed + 1): fault}

    def reduced(self, programs: list[Program], runtime: Runtime) -> str:
        """Leaves out every program and statement without which there is still a failure."""

        def fault(candidate: list[Program]) -> str:
            with tempfile.TemporaryDirectory() as folder:
                try:
                    output = self.output(candidate, runtime, pathlib.Path(folder))
                except ToolError as error:
                    return str(error)
            return "".join(wrong_value(program, output) for program in candidate)

        for program in programs:
            if (rest := [p for p in programs if p is not program]) and fault(rest):
                programs = rest
        for index, program in enumerate(programs):
            omitted: frozenset[int] = frozenset()
            for number in program.removable:
                if number in programs[index].removable:
                    smaller = programs.copy()
                    smaller[index] = self.write(program.seed, omitted | {number})
                    if fault(smaller):
                        programs, omitted = smaller, omitted | {number}
        command = shlex.join(["gpucc", *self.command(programs, runtime)])
        return f"// {command}\n// Reduced, {fault(programs)}\n{self.source(programs)}"

    def check(self, seeds: list[int], runtimes: Sequence[Runtime]) -> dict[str, list[int]]:
        """Prints each failure, and returns the seeds that fail on each runtime."""
        programs = [self.write(seed, frozenset()) for seed in seeds]
        failed: dict[str, list[int]] = {runtime.name: [] for runtime in runtimes}
        with tempfile.TemporaryDirectory() as folder:
            for runtime in runtimes:
                for blamed, fault in self.faults(programs, runtime, pathlib.Path(folder)).items():
                    failed[runtime.name] += blamed
                    text = f"FAILED with --seed {blamed.start} --count {len(blamed)}"
                    text += f" on {runtime.name} at {' '.join(self.flags(seeds[0]))}: {fault}\n"
                    # Reducing takes long, so it is for the run that repeats a failure.
                    if self.setup.count == len(blamed):
                        text += self.reduced(programs, runtime)
                    print(text, end="", flush=True)
        return failed

    def run(self, title: str, count: int, runtimes: Sequence[Runtime]) -> bool:
        seeds = range(self.setup.seed, self.setup.seed + (self.setup.count or count))
        batches = [list(part) for _, part in itertools.groupby(seeds, lambda s: s // self.batch)]
        results = list(in_parallel(lambda batch: self.check(batch, runtimes), batches))
        passed = bool(runtimes)
        for runtime in runtimes:
            failed = [seed for result in results for seed in result[runtime.name]]
            print(f"{title} on {runtime.name}: {len(seeds) - len(failed)} of {len(seeds)}")
            passed &= not failed
        return passed
