"""Debian's rocPRIM and hipRAND, unpatched."""

import pathlib
import tempfile

from conformance import known
from conformance.debian import unpacked
from conformance.hip_programs import outcome
from conformance.setup import ROOT, Setup, ToolError, in_parallel, run
from conformance.vulkan import hip

SOURCES = ROOT / "conformance/programs"
PROGRAMS = {
    f"rocPRIM's {name}": [f"-D{name.upper()}", SOURCES / "rocprim.hip"]
    for name in ("reduce", "scan", "sort", "select")
} | {"hipRAND": [SOURCES / "hiprand.hip"]}
AMD_GPUS = ("gfx90a", "gfx1100")


def everywhere(setup: Setup) -> bool:
    """rocPRIM and hipRAND give the right values on each runtime, and compile for AMD GPUs."""
    packages = ("librocprim-dev", "librocrand-dev", "libhiprand-dev")
    compiler = [setup.gpucc, "-w", *(f"-I{unpacked(name)}/usr/include" for name in packages)]
    runtimes = hip.runtimes(setup)

    def check(name: str) -> dict[str, str]:
        with tempfile.TemporaryDirectory() as folder:
            program = pathlib.Path(folder, "program")
            run(*compiler, *PROGRAMS[name], "-o", program)
            found = {f"{name} on {each.name}": outcome(program, each) for each in runtimes}
            for gpu in AMD_GPUS:
                try:
                    run(*compiler, *PROGRAMS[name], "-c", f"--offload-arch={gpu}", "-o", program)
                    found[f"{name} for {gpu}"] = ""
                except ToolError as error:
                    found[f"{name} for {gpu}"] = str(error)
        return found

    results = in_parallel(check, setup.choose(PROGRAMS))
    found = {case: fault for each in results for case, fault in each.items()}
    return known.judge("programs of ROCm's libraries", found, {})
