"""HIP's self-checking programs on every runtime, and against AMD's own headers."""

import pathlib
import subprocess
import tempfile

from conformance import known, lit_tests
from conformance.debian import unpacked
from conformance.setup import ROOT, Runtime, Setup, ToolError, in_parallel, run, tally
from conformance.vulkan import hip


def outcome(program: pathlib.Path, runtime: Runtime) -> str:
    try:
        done = subprocess.run(
            program, env=runtime.environment(), capture_output=True, text=True, timeout=600
        )
    except subprocess.TimeoutExpired:
        return "did not finish"
    if done.returncode == 0 and done.stdout.endswith("passed\n"):
        return ""
    return f"ended with {done.returncode}: {done.stdout}{done.stderr}"


def built_with(setup: Setup, *flags: str) -> bool:
    """With each of the flags in turn."""
    runtimes = hip.runtimes(setup)

    def check(job: tuple[str, str]) -> dict[str, str]:
        name, level = job
        with tempfile.TemporaryDirectory() as folder:
            program = pathlib.Path(folder, "program")
            run(setup.gpucc, level, lit_tests.TESTS / name, "-o", program)
            return {runtime.name: outcome(program, runtime) for runtime in runtimes}

    names = setup.choose(lit_tests.with_command("%passes-at"))
    jobs = [(name, level) for name in names for level in flags]
    faults = dict(zip(map(" ".join, jobs), in_parallel(check, jobs), strict=True))
    results = []
    for runtime in runtimes:
        found = {case: each[runtime.name] for case, each in faults.items()}
        listed = known.load("hip-programs", runtime.name)
        title = f"HIP programs on {runtime.name}"
        results.append(known.judge(title, found, listed, whole=setup.is_whole))
    return all(results)


def everywhere(setup: Setup) -> bool:
    """The lit tests' self-checking HIP programs pass on each runtime, at -O0, -O2 and -O3."""
    return built_with(setup, "-O0", "-O2", "-O3")


def rocm_folder() -> pathlib.Path:
    """Debian's HIP headers and runtime, as one ROCm installation."""
    folder = unpacked("libamdhip64-dev") / "usr"
    for library in (unpacked("libamdhip64-5") / "usr/lib").glob("*/libamdhip64.so.*"):
        link = folder / "lib" / library.parent.name / library.name
        if not link.exists():
            link.symlink_to(library)
    return folder


def with_rocm(setup: Setup) -> bool:
    """With --rocm-path, a program has AMD's headers and needs AMD's runtime. It is not run."""
    rocm, failures = rocm_folder(), []
    with tempfile.TemporaryDirectory() as folder:
        program, depends = pathlib.Path(folder, "program"), pathlib.Path(folder, "depends")
        flags = [f"--rocm-path={rocm}", "--offload-arch=gfx90a", "-MD", "-MF", depends]
        try:
            run(setup.gpucc, *flags, ROOT / "examples/saxpy.hip", "-o", program)
            needs = run("llvm-readelf", "--needed-libs", program)
            if "libamdhip64" not in needs or "gpucc" in needs:
                failures.append(f"the program needs {needs}")
            elif "amd_detail" not in depends.read_text():
                failures.append("AMD's headers were not read")
            elif "saxpy" not in run(setup.gpucc, "abi", program):
                failures.append("the program has no kernel")
        except ToolError as error:
            failures.append(str(error))
    return tally("programs for AMD's runtime", 1, failures)
