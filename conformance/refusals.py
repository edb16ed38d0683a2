"""Compiles many one-line cases at once, and finds which of them gpucc refuses and how."""

import fnmatch
import pathlib
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping

from conformance import known
from conformance.setup import Setup

PRELUDE = "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
#: How the outcome of a case begins if it is an error at the line, in gpucc's or Clang's words.
REFUSED = "refused: "
FOREIGN = re.compile("has no valid|translator|stopped by|Cannot select|libcall")

#: Looks at the module of the cases that compile, and returns the faults that it finds.
Inspector = Callable[[Mapping[int, str], pathlib.Path], dict[int, str]]


def source(cases: Mapping[int, str]) -> str:
    """The line of each case is its number."""
    return PRELUDE + "".join(f'#line {n} "case"\n{text}\n' for n, text in cases.items())


def outcomes(
    setup: Setup, flags: list[str], cases: Mapping[int, str], inspect: Inspector | None = None
) -> dict[int, str]:
    """The cases that do not simply compile, with what happens to each."""
    with tempfile.TemporaryDirectory() as name:
        # In a header, as a built-in has to work there too.
        header, output = pathlib.Path(name, "cases.h"), pathlib.Path(name, "out")
        command = [str(setup.gpucc), *flags, "-w", "-ferror-limit=0", "-fno-crash-diagnostics"]

        def errors(batch: Mapping[int, str]) -> list[str]:
            header.write_text(source(batch))
            done = subprocess.run(
                [*command, "-", "-o", str(output)],
                input=f'#include "{header}"\n',
                capture_output=True,
                text=True,
                errors="replace",
            )
            said = re.findall(r"^\S+ (?:fatal )?error: .*", done.stderr, re.M)
            if done.returncode == 0 or (done.returncode == 1 and said):
                return said
            return [f"status {done.returncode}: {done.stderr[:200]}"]

        def sift(batch: Mapping[int, str]) -> dict[int, str]:
            if not batch:
                return {}
            if not (said := errors(batch)):
                return inspect(batch, output) if inspect else {}
            found: dict[int, str] = {}
            for line in said:
                place = re.fullmatch(r"(?:\S*/)?case:(\d+):\d+: error: (.*)", line)
                if place and int(place[1]) in batch and not FOREIGN.search(line):
                    found.setdefault(int(place[1]), REFUSED + place[2])
                elif len(batch) == 1 or errors({}):
                    return dict.fromkeys(batch, f"not an error of ours at the line: {line}")
                else:
                    items = list(batch.items())
                    return sift(dict(items[: len(items) // 2])) | sift(
                        dict(items[len(items) // 2 :])
                    )
            return found | sift({n: text for n, text in batch.items() if n not in found})

        return sift(cases)


def expected(table: str, cases: Iterable[str], *, whole: bool) -> dict[str, known.Failure]:
    """The refusals that failures/builtins.toml lists. Its names are patterns, as in a shell."""
    found: dict[str, known.Failure] = {}
    cases = list(cases)
    for pattern, failure in known.load("builtins", table).items():
        # A pattern that matches nothing stays, and is reported as stale.
        matches = fnmatch.filter(cases, pattern) or ([pattern] if whole else [])
        found |= dict.fromkeys(matches, known.Failure(failure.cause, REFUSED + failure.symptom))
    return found


def judge(title: str, table: str, results: Mapping[str, str], *, whole: bool) -> bool:
    return known.judge(title, results, expected(table, results, whole=whole), whole=whole)
