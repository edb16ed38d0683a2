"""Runs lit tests on another runtime, or at another level, than ./dev test does."""

import json
import pathlib
import re
import subprocess
import tempfile
from collections.abc import Sequence

from conformance import known
from conformance.setup import ROOT, Runtime, Setup, ToolError

TESTS = ROOT / "test"
#: Commands that start a kernel at one level: gpucc does, or a program that it has just built.
AT_ONE_LEVEL = r"gpucc run |gpucc [^|&\n]*(\.hip|%s)[^|&\n]* && (%t|\./)"
#: The first has all levels itself, and the suite hip-programs gives them to the second.
AT_EACH_LEVEL = "%run-levels|%passes-at"


def with_line(pattern: str) -> list[str]:
    """The names of the tests in which a line matches."""
    return [
        str(path.relative_to(TESTS))
        for path in sorted(TESTS.rglob("*"))
        if path.suffix in (".cl", ".clcpp", ".hip", ".ll", ".test")
        and "Inputs" not in path.relative_to(TESTS).parts
        and re.search(pattern, path.read_text(errors="replace"))
    ]


def with_command(pattern: str) -> list[str]:
    return with_line(rf"(RUN|DEFINE):.*({pattern})")


def needing(feature: str) -> list[str]:
    return with_line(rf"REQUIRES:.*\b{feature}\b")


def fault(result: dict[str, str]) -> str:
    last_command = result["output"].rpartition("# RUN:")[2]
    return "" if result["code"] == "PASS" else f"{result['code']}{last_command[:4000]}"


def outcomes(setup: Setup, runtime: Runtime, names: Sequence[str], *flags: str) -> dict[str, str]:
    """What went wrong in each test. One that is not supported has not passed."""
    if not names:
        return {}
    with tempfile.TemporaryDirectory() as folder:
        report = pathlib.Path(folder, "report.json")
        command = ["lit", f"-Dopencl={runtime.prefix}", *flags, "-o", str(report)]
        command += [f"-Ddevice={runtime.device}", f"-Dopencl-driver={runtime.driver or ''}"]
        command += [str(setup.build / "test" / name) for name in names]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if not report.exists():
            raise ToolError(f"lit ended with {done.returncode}: {done.stderr}")
        results = {t["name"].split(" :: ")[1]: t for t in json.loads(report.read_text())["tests"]}
    return {name: fault(results[name]) for name in names}


def cases_on(setup: Setup, runtime: Runtime, names: list[str]) -> bool:
    found = outcomes(setup, runtime, names)
    plain = [name for name in with_command(AT_ONE_LEVEL) if name in names]
    for level in ("-O0", "-O3"):
        at_level = outcomes(setup, runtime, plain, f"-Dlevel={level}")
        found |= {f"{name} {level}": fault for name, fault in at_level.items()}
    listed = known.load("cases", runtime.name)
    return known.judge(f"tests of values on {runtime.name}", found, listed, whole=setup.is_whole)


def cases(setup: Setup) -> bool:
    """The lit tests that run a kernel pass on each runtime, at -O0, -O2 and -O3."""
    # Vulkan's tests have their own device, and the runtime's have the suite hip-runtime.
    names = with_command(f"{AT_ONE_LEVEL}|{AT_EACH_LEVEL}")
    names = [name for name in names if not name.startswith(("Vulkan/", "Runtime/"))]
    return all([cases_on(setup, runtime, setup.choose(names)) for runtime in setup.runtimes])
