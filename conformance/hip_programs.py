"""HIP's self-checking programs on every runtime, and against AMD's own headers."""

import pathlib
import subprocess
import tempfile

from conformance.setup import Setup, ToolError, run, tally
from conformance.tools.kernel_suite import unpacked

ROOT = pathlib.Path(__file__).resolve().parent.parent


def everywhere(setup: Setup) -> bool:
    """The self-checking programs of test/HIP, on each runtime."""
    sources = [s for s in sorted(ROOT.glob("test/HIP/*.hip")) if "%passes-at" in s.read_text()]
    failures = []
    with tempfile.TemporaryDirectory() as folder:
        program = pathlib.Path(folder, "program")
        for source, level in ((s, level) for s in sources for level in ("-O0", "-O2")):
            run(setup.gpucc, level, source, "-o", program)
            for runtime in setup.runtimes:
                done = subprocess.run(
                    program, env=runtime.environment(), capture_output=True, text=True
                )
                if done.returncode or not done.stdout.endswith("passed\n"):
                    failures.append(f"{source.name} {level} on {runtime.name}: {done.stdout}")
    return tally("HIP programs", 2 * len(sources) * len(setup.runtimes), failures)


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
