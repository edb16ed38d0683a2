"""piglit's OpenCL execution tests, with their own expected values."""

import pathlib
import subprocess
import sys
import tempfile

from conformance.setup import TOOLS, Runtime, Setup, tally


def results(runtime: Runtime, *flags: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        listing = pathlib.Path(folder) / "results"
        script = [sys.executable, str(TOOLS / "piglit_suite.py"), "--opencl", str(runtime.prefix)]
        command = [*script, "--results", str(listing), *flags]
        subprocess.run(command, stdout=subprocess.DEVNULL, env=runtime.environment())
        return {test: result for result, test in map(str.split, listing.read_text().splitlines())}


def failing(outcomes: dict[str, str]) -> list[str]:
    return [test for test, result in outcomes.items() if result not in ("pass", "skip")]


def passes_on(setup: Setup, runtime: Runtime) -> bool:
    ours = results(runtime, "--compiler", str(setup.gpucc))
    excused: dict[str, str] = {}
    for cause, flags in (
        ("its own compiler", []),
        ("the stock pipeline", ["--compiler", str(TOOLS / "stock-spirv")]),
    ):
        if unexplained := [test for test in failing(ours) if test not in excused]:
            others = results(runtime, "--only", "|".join(unexplained), *flags)
            excused |= dict.fromkeys(failing(others), cause)
    for test, cause in excused.items():
        print(f"  {runtime.name} also fails with {cause}: {test}")
    faults = [f"FAILED {test}" for test in failing(ours) if test not in excused]
    passed = list(ours.values()).count("pass")
    return tally(f"piglit on {runtime.name}, apart from those", passed + len(faults), faults)


def everywhere(setup: Setup) -> bool:
    """piglit passes on each runtime, except where that runtime fails without gpucc too."""
    return all([passes_on(setup, runtime) for runtime in setup.runtimes])
