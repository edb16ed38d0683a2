"""Runs the tests of the HIP runtime on other drivers, and under sanitizers."""

import pathlib
import subprocess

from conformance.setup import Setup, ToolError, in_parallel, run, tally

TESTS = pathlib.Path(__file__).resolve().parents[1] / "test/Runtime"


def on_each_runtime(setup: Setup, sanitizer: str = "") -> bool:
    passed = bool(setup.runtimes)
    for runtime in setup.runtimes:
        print(f"HIP runtime on {runtime.name}, sanitizer: {sanitizer or 'none'}", flush=True)
        options = [f"-Dopencl={runtime.prefix}", f"-Dsanitizer={sanitizer}"]
        command = ["lit", "--succinct", "--verbose", "--no-progress-bar", *options]
        passed &= subprocess.call([*command, setup.build / "test/Runtime"]) == 0
    return passed


def everywhere(setup: Setup) -> bool:
    """The HIP runtime's tests pass on each runtime, and compile for AMD GPUs."""

    def compile_for_amd(source: pathlib.Path) -> str:
        targets = ["--offload-arch=gfx90a", "--offload-arch=gfx1100"]
        try:
            run(setup.gpucc, *targets, "-I", TESTS / "Inputs", "-c", source, "-o", "/dev/null")
        except ToolError as error:
            return str(error)
        return ""

    sources = sorted(TESTS.glob("*.hip"))
    failures = [failure for failure in in_parallel(compile_for_amd, sources) if failure]
    compiled = tally("HIP runtime tests for gfx90a and gfx1100", len(sources), failures)
    return on_each_runtime(setup) and compiled


def sanitized(setup: Setup) -> bool:
    """The same tests, with the runtime and the programs under ASan and TSan."""
    run("cmake", "--build", setup.build, "--target", "gpucc-hip-address", "gpucc-hip-thread")
    return all([on_each_runtime(setup, sanitizer) for sanitizer in ("address", "thread")])
