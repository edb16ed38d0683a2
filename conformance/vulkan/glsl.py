"""SPIRV-Cross turns each real kernel's shader into GLSL, which glslang compiles."""

import pathlib
import tempfile

from conformance import known, real
from conformance.debian import unpacked
from conformance.setup import Setup, ToolError, in_parallel, run
from conformance.vulkan.runtimes import TARGET


def compiles(setup: Setup) -> bool:
    """SPIRV-Cross makes GLSL that compiles of each real kernel."""
    cross = unpacked("spirv-cross") / "usr/bin/spirv-cross"

    def outcomes(file: real.RealFile) -> dict[str, str]:
        found = {}
        with tempfile.TemporaryDirectory() as folder:
            module, text = pathlib.Path(folder, "k.spv"), pathlib.Path(folder, "k.comp")
            file.compile(setup, module, TARGET)
            for kernel in file.kernels:
                try:
                    run(cross, "-V", module, "--entry", kernel, "--output", text)
                    # glslang reports to standard output.
                    glslang = [setup.glslang, "-V", "--target-env", "vulkan1.3", text]
                    run("sh", "-c", '"$@" >&2', "sh", *glslang, "-o", f"{folder}/again.spv")
                    found[f"{file.name} {kernel}"] = ""
                except ToolError as error:
                    found[f"{file.name} {kernel}"] = str(error)
        return found

    each = in_parallel(outcomes, real.chosen_files(setup))
    found = {name: fault for part in each for name, fault in part.items()}
    return known.judge("real kernels that give GLSL that compiles", found, {})
