"""Runs the tests of the HIP runtime on other drivers, and under sanitizers."""

import pathlib

from conformance import known, lit_tests
from conformance.setup import Runtime, Setup, ToolError, in_parallel, run, tally
from conformance.vulkan import hip

TESTS = lit_tests.TESTS / "Runtime"
SANITIZERS = ("address", "thread")


def chosen_tests(setup: Setup) -> list[str]:
    return setup.choose(name for name in lit_tests.with_command("") if name.startswith("Runtime/"))


def on_runtime(setup: Setup, runtime: Runtime, sanitizer: str) -> bool:
    flags = [f"-Dsanitizer={sanitizer}"]
    left_out = [] if runtime.name == "lavapipe" else lit_tests.needing("lavapipe")
    if isinstance(runtime, hip.OnVulkan):
        flags.append(f"-Dvulkan={'discrete' if runtime.discrete else 'plain'}")
        left_out += lit_tests.needing("opencl")
    else:
        flags.append("-Dvulkan=none")
    chosen = chosen_tests(setup)
    names = [name for name in chosen if name not in left_out]
    if chosen and not names:
        return True
    found = lit_tests.outcomes(setup, runtime, names, *flags)
    return known.judge(
        f"HIP runtime on {runtime.name}, sanitizer: {sanitizer or 'none'}", found, {}
    )


def everywhere(setup: Setup) -> bool:
    """The HIP runtime's tests pass on each runtime, and compile for AMD GPUs."""

    def compile_for_amd(source: pathlib.Path) -> str:
        targets = ["--offload-arch=gfx90a", "--offload-arch=gfx1100"]
        try:
            run(setup.gpucc, *targets, "-I", TESTS / "Inputs", "-c", source, "-o", "/dev/null")
        except ToolError as error:
            return str(error)
        return ""

    sources = [lit_tests.TESTS / name for name in chosen_tests(setup) if name.endswith(".hip")]
    failures = [failure for failure in in_parallel(compile_for_amd, sources) if failure]
    compiled = tally("HIP runtime tests for gfx90a and gfx1100", len(sources), failures)
    return all([on_runtime(setup, runtime, "") for runtime in hip.runtimes(setup)]) and compiled


def sanitized(setup: Setup) -> bool:
    """The same tests on OpenCL, with the runtime and the programs under ASan and TSan."""
    for sanitizer in SANITIZERS:
        # Without it, the programs would find the plain runtime.
        if not (setup.build / "lib" / sanitizer / "libgpucc-hip.so").exists():
            raise ToolError(f"the target gpucc-hip-{sanitizer} has not been built")
    return all([on_runtime(setup, runtime, s) for s in SANITIZERS for runtime in setup.runtimes])
