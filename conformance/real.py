"""The kernel files of real applications (darktable, ufo-filters and silx), and their compiles."""

import dataclasses
import functools
import json
import pathlib
import re
import tempfile
from collections.abc import Callable
from typing import Any

from conformance import known, metadata
from conformance.debian import unpacked
from conformance.setup import TOOLS, Setup, ToolError, in_parallel, run
from conformance.sources import Source

ET_DYN, EM_AMDGPU = 3, 224


@dataclasses.dataclass(frozen=True)
class RealFile(Source):
    """It is named by its package and its own name, such as darktable/basic.cl."""

    kernels: tuple[str, ...]


def interface_of(setup: Setup, output: pathlib.Path) -> dict[str, Any]:
    interface: dict[str, Any] = json.loads(run(setup.gpucc, "abi", output, "--format=json"))
    return interface


def real_files(only: str = "") -> list[RealFile]:
    """Those whose names match `only`, so that no other package is fetched."""
    files = []
    for line in (TOOLS / "kernels.tsv").read_text().splitlines():
        package, name, flags, kernels = line.split("\t")
        title = f"{package}/{pathlib.Path(name).name}"
        if not re.search(only, title):
            continue
        path = unpacked(package) / name
        words = [f"-I{path.parent}" if flag == "-I." else flag for flag in flags.split()]
        files.append(RealFile(title, path, tuple(words), tuple(kernels.split())))
    return files


def chosen_files(setup: Setup) -> list[RealFile]:
    return setup.choose(real_files(setup.only), lambda file: file.name)


def check_outputs(
    setup: Setup, title: str, flags: list[str], check: Callable[[RealFile, pathlib.Path], str]
) -> bool:
    """Compiles each file, and asks `check` what is wrong with its output."""

    def outcome(file: RealFile) -> tuple[str, str]:
        with tempfile.TemporaryDirectory() as folder:
            try:
                file.compile(setup, output := pathlib.Path(folder, "out"), *flags)
                return file.name, check(file, output)
            except ToolError as error:
                return file.name, str(error)

    return known.judge(title, dict(in_parallel(outcome, chosen_files(setup))), {})


def code_object_fault(file: RealFile, output: pathlib.Path) -> str:
    elf = output.read_bytes()
    if elf[:4] != b"\x7fELF" or elf[16] != ET_DYN or elf[18] != EM_AMDGPU:
        return "not a linked AMDGPU code object"
    return next((f"lacks {name}" for name in file.kernels if f"{name}.kd".encode() not in elf), "")


def module_fault(validator: object, environment: str, file: RealFile, output: pathlib.Path) -> str:
    run(validator, "--target-env", environment, output)
    text = run("spirv-dis", "--raw-id", output)
    functions = set(re.findall(r"(%\d+) = OpFunction ", text))
    for target, name in re.findall(r'OpDecorate (%\d+) LinkageAttributes "(.*)" Import', text):
        if target in functions:
            return f"imports {name}"
    entry_points = re.findall(r'OpEntryPoint \w+ %\d+ "(\w+)"', text)
    return next((f"lacks {name}" for name in file.kernels if name not in entry_points), "")


def gives_modules(
    setup: Setup, environment: str, level: str, validator: object = "spirv-val"
) -> bool:
    flags = [f"--target-env={environment}", level]
    check = functools.partial(module_fault, validator, environment)
    return check_outputs(setup, f"real files, {' '.join(flags)}", flags, check)


def compile_everywhere(setup: Setup) -> bool:
    """Each real file gives valid SPIR-V at three levels, and links for two AMD GPUs at two."""
    results = [gives_modules(setup, "opencl1.2", level) for level in ("-O0", "-O2", "-O3")]
    for flags in (
        [f"--offload-arch={gpu}", level]
        for gpu in ("gfx90a", "gfx1100")
        for level in ("-O0", "-O2")
    ):
        title = f"real files, {' '.join(flags)}"
        results.append(check_outputs(setup, title, flags, code_object_fault))
    return all(results)


def offsets(setup: Setup) -> bool:
    """The offsets that gpucc abi reports are those in the code object's metadata."""
    return check_outputs(
        setup,
        "real files whose offsets match",
        ["--offload-arch=gfx90a"],
        lambda _, output: metadata.difference(output, interface_of(setup, output)),
    )
