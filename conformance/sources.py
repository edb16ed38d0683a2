"""A source file and the flags that it needs, as a case of a suite."""

import dataclasses
import pathlib

from conformance.setup import Setup, run


@dataclasses.dataclass(frozen=True)
class Source:
    name: str
    path: pathlib.Path
    flags: tuple[str, ...]

    def compile(self, setup: Setup, output: pathlib.Path, *flags: str) -> None:
        run(setup.gpucc, "-w", *self.flags, *flags, self.path, "-o", output)
