"""One small project, under each build system, against an installed gpucc."""

import pathlib
import shutil
import tempfile

from conformance import known
from conformance.setup import ROOT, Setup, ToolError, in_parallel, run
from conformance.shipping import prefix

PROJECT = ROOT / "conformance/programs/project"
BUILD = " -G Ninja -S . && ninja && "
RUNS = 'test "$(./app)" = 49'
IS_FOR_AMD = "llvm-readelf --needed-libs app > needs && grep amdhip64 needs && ! grep gpucc needs"
LANGUAGE = "$CMAKE -DSTYLE=language -DCMAKE_HIP_COMPILER=gpucc"
#: Commands of the shell. gpucc is on PATH, and $ROCM is its folder in the place of ROCm.
WITH_CMAKE = {
    "language": LANGUAGE + BUILD + RUNS,
    "architectures": LANGUAGE + " '-DCMAKE_HIP_ARCHITECTURES=spirv64;gfx1100'" + BUILD + RUNS,
    "AMD": "export ROCM_PATH=$AMD && "
    + (LANGUAGE + " -DCMAKE_HIP_ARCHITECTURES=gfx90a" + BUILD + IS_FOR_AMD),
    "package": "$CMAKE -DCMAKE_CXX_COMPILER=gpucc -DGPU_TARGETS=spirv64" + BUILD + RUNS,
    "hipcc": "CXX=$ROCM/bin/hipcc $CMAKE -DCMAKE_PREFIX_PATH=$ROCM" + BUILD + RUNS,
    "not shadowed": "! $CMAKE -G Ninja -S . 2> said && grep -i hip-gpucc said",
}
OTHERS = {
    "Meson": "CXX=gpucc CMAKE_PREFIX_PATH=$ROCM meson setup b && ninja -C b && cd b && " + RUNS,
    "autoconf": "PATH=$ROCM/bin:$PATH && autoconf && ./configure CXX=hipcc && " + RUNS,
}


def build_systems(setup: Setup) -> bool:
    """CMake in each style, Meson and autoconf build a HIP program with an installed gpucc."""
    builders, amd = prefix("builders") / "bin", prefix("amd")
    scripts = OTHERS | {
        f"CMake {version}, {style}": f"CMAKE={folder}/cmake && {script}"
        for version, folder in (("3.25", builders), ("4", setup.pocl.prefix / "bin"))
        for style, script in WITH_CMAKE.items()
    }
    with tempfile.TemporaryDirectory() as installed:
        run("cmake", "--install", setup.build, "--prefix", installed)
        environment = {
            "PATH": f"{installed}/bin:{builders}:/usr/bin:/bin:{setup.pocl.prefix}/bin",
            "ROCM": f"{installed}/lib/gpucc/rocm",
            "AMD": str(amd),
            "HOME": installed,
            "OCL_ICD_VENDORS": f"{setup.pocl.prefix}/etc/OpenCL/vendors",
        }

        def outcome(name: str) -> str:
            with tempfile.TemporaryDirectory() as folder:
                project = shutil.copytree(PROJECT, pathlib.Path(folder, "project"))
                # A build system keeps the errors of its probes in a log of its own.
                report = "{ tail -n 25 log; grep -rhIm1 'gpucc: error' .; exit 1; } >&2"
                script = f"cd {project} && ({scripts[name]}) > log 2>&1 || {report}"
                try:
                    run("sh", "-c", script, environment=environment)
                except ToolError as error:
                    return str(error)
            return ""

        names = setup.choose(scripts)
        found = dict(zip(names, in_parallel(outcome, names), strict=True))
    return known.judge("projects that build", found, {})
