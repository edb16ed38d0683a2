"""Has the compilers of GPU drivers build what gpucc makes for their devices. Nothing is run."""

import functools
import pathlib
import tempfile
from collections.abc import Callable, Sequence

from conformance import known, lit_tests, piglit, real
from conformance.gpu.compilers import RADV, Compiler, Ocloc
from conformance.random_kernels import hip, opencl
from conformance.random_kernels.campaign import LEVELS
from conformance.random_kernels.generator import Program
from conformance.setup import Setup, ToolError, in_parallel
from conformance.sources import Source

#: How many programs of each kind are generated.
SEEDS = range(1, 25)


def generated(
    folder: pathlib.Path,
    name: str,
    write: Callable[[int], Program],
    text_of: Callable[[list[Program]], str],
    flag: str,
) -> list[Source]:
    """`name` is that of the files, with a place for the seed."""
    sources = []
    for seed in SEEDS:
        path = folder / name.format(seed)
        path.write_text(text_of([write(seed)]))
        sources.append(Source(f"generated/{path.name}", path, (flag, LEVELS[seed % len(LEVELS)])))
    return sources


def opencl_sources(setup: Setup, folder: pathlib.Path) -> list[Source]:
    kinds = {"random-{}.cl": opencl.program, "tangled-{}.cl": opencl.tangled_program}
    sources: list[Source] = [*real.real_files(setup.only)]
    # Its package has 2 GB, so a slice has to ask for it by name.
    if not setup.only or "piglit" in setup.only:
        sources += piglit.sources()
    for name, write in kinds.items():
        sources += generated(folder, name, write, opencl.source, "-cl-std=CL3.0")
    return sources


def hip_sources(folder: pathlib.Path) -> list[Source]:
    flag = "--cuda-device-only"
    tests = lit_tests.with_command("%passes-at")
    programs = [Source(f"test/{name}", lit_tests.TESTS / name, (flag,)) for name in tests]
    return programs + generated(folder, "warps-{}.hip", hip.program, hip.source, flag)


def outcome(setup: Setup, compiler: Compiler, profile: pathlib.Path, source: Source) -> str:
    with tempfile.TemporaryDirectory() as folder:
        module = pathlib.Path(folder, "out.spv")
        try:
            source.compile(setup, module, f"--device-profile={profile}")
            compiler.build_kernels(module, real.interface_of(setup, module))
        except ToolError as error:
            return str(error)
    return ""


def builds(setup: Setup, suite: str, compiler: Compiler, sources: Sequence[Source]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        profile = pathlib.Path(folder, "device.json")
        compiler.write_profile(profile)
        chosen = setup.choose(sources, lambda source: source.name)
        found = list(in_parallel(functools.partial(outcome, setup, compiler, profile), chosen))
    return known.judge(
        f"modules that build for {compiler.device}",
        {source.name: fault for source, fault in zip(chosen, found, strict=True)},
        known.load(suite, "everywhere") | known.load(suite, compiler.device),
        whole=setup.is_whole,
    )


def radv(setup: Setup) -> bool:
    """AMD's Vulkan driver builds OpenCL and HIP kernels for gfx9, RDNA2 and RDNA3."""
    with tempfile.TemporaryDirectory() as folder:
        sources = opencl_sources(setup, pathlib.Path(folder)) + hip_sources(pathlib.Path(folder))
        compilers = [RADV(setup.build, name) for name in ("vega20", "navi21", "gfx1100")]
        return all([builds(setup, "gpu-radv", compiler, sources) for compiler in compilers])


def ocloc(setup: Setup) -> bool:
    """Intel's GPU compiler builds those for Tiger Lake, Arc and PVC."""
    with tempfile.TemporaryDirectory() as folder:
        sources = opencl_sources(setup, pathlib.Path(folder)) + hip_sources(pathlib.Path(folder))
        compilers = [Ocloc(setup.build, name) for name in ("tgllp", "dg2", "pvc")]
        return all([builds(setup, "gpu-ocloc", compiler, sources) for compiler in compilers])
