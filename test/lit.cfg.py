import glob
import importlib
import os
import pathlib
import sys

import lit.formats

here, build = pathlib.Path(__file__).parent, pathlib.Path(config.build_root)
config.name = "gpucc"
config.test_format = lit.formats.ShTest()
config.suffixes = [".cl", ".clcpp", ".hip", ".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = str(build / "test")

folders = [build / "bin", pathlib.Path(config.filecheck).parent, config.llvm_tools]
config.environment.update(
    PATH=os.pathsep.join([*map(str, folders), os.environ["PATH"]]),
    POCL_CACHE_DIR=str(build / "test/pocl-cache"),
    GPUCC_VERIFY_PASSES="1",
    PYTHONPATH=str(here.parent),
    PYTHONDONTWRITEBYTECODE="1",
    # Where the reproducers of crashes go.
    TMPDIR=config.test_exec_root,
)

if any(
    glob.glob(f"{folder}/libamdhip64.so") for folder in ("/opt/rocm/lib", "/usr/lib*", "/usr/*/*")
):
    config.available_features.add("rocm")

if (build / "lib/libgpucc-plugin-22.so").exists():
    config.available_features.add("clang22")

# conformance/lit_tests.py runs tests again, with these parameters and -Dlevel=-ON.
opencl = lit_config.params.get("opencl", config.llvm_prefix)
driver = lit_config.params.get("opencl-driver")
config.environment["GPUCC_DEVICE"] = lit_config.params.get("device", "")
# Only that runtime, whatever else the machine has.
config.environment["OCL_ICD_VENDORS"] = driver or f"{opencl}/etc/OpenCL/vendors"
if opencl != config.llvm_prefix:
    config.environment["LD_LIBRARY_PATH"] = f"{opencl}/lib"
elif not driver:
    config.available_features.add("pocl")
if level := lit_config.params.get("level"):
    config.substitutions += [
        ("gpucc run (?!-O)", f"gpucc run {level} "),
        # A HIP program that is built and then run.
        (r"gpucc (?!-O|run )(?=[^|&]*\.hip[^|&]* && [./])", f"gpucc {level} "),
    ]

# The compilers of GPU drivers, which the first test that needs one unpacks.
sys.dont_write_bytecode = True
sys.path.append(str(here.parent))
if importlib.import_module("conformance.debian").is_bookworm():
    config.available_features.add("ocloc")
    if (build / "vulkan-prefix").exists():
        config.available_features.add("radv")

config.recursiveExpansionLimit = 5
config.substitutions += [
    ("%amdgpu-ir", "%ir --offload-arch=gfx90a -nogpulib"),
    ("%ir", "gpucc -S -emit-llvm -O0 -Xclang -disable-llvm-passes -o -"),
    ("%hip", f"-nogpuinc --cuda-device-only -include {here}/Inputs/hip.h"),
    ("%run-levels", f"sh {here}/Inputs/run-levels.sh"),
    # These build the test as a HIP program and run it, and compile it for two AMD GPUs.
    ("%passes-at", f"sh {here}/HIP/Inputs/passes.sh %s %t"),
    ("%for-amd", "gpucc -c --offload-arch=gfx90a --offload-arch=gfx1100 %s -o %t.o"),
    ("%fails", f"sh {here}/Inputs/fails.sh"),
    ("%exact", "FileCheck --match-full-lines"),
    ("%errors", "FileCheck --implicit-check-not=error: --implicit-check-not=warning:"),
    ("%conformance", f"%python -m conformance --build {build} --pocl {config.llvm_prefix}"),
    ("%radv", f"%python -m conformance.gpu {build} radv"),
    ("%ocloc", f"%python -m conformance.gpu {build} ocloc"),
    ("%python", config.python),
    ("%build", str(build)),
    ("%plugin", str(build / "lib/libgpucc-plugin.so")),
    ("%sample-plugin", str(build / "lib/libgpucc-sample-plugin.so")),
    ("%fresh", "rm -rf %t && split-file --leading-lines %s %t && cd %t"),
]
