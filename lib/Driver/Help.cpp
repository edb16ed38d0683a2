#include "gpucc/Driver/Options.h"

namespace gpucc {

llvm::StringRef helpText() {
  return R"(OVERVIEW: compiles OpenCL C, C++ for OpenCL and HIP to SPIR-V, AMDGPU code and programs

USAGE: gpucc [options] FILE... [-o OUTPUT]
       gpucc abi|devices|inspect|run ...     see gpucc COMMAND --help

A FILE is a source (.cl, .clcpp, .hip, .cu, .cpp), LLVM IR (.ll, .bc), a SPIR-V module, an object
or a library. "-" is standard input, and @FILE is a file of further arguments.

TARGET:
  --target=TRIPLE           spirv64 (the default), spirv32 or amdgcn-amd-amdhsa
  --target-env=ENV          opencl1.2, opencl2.0, opencl2.1, opencl2.2 or opencl3.0 (the default),
                            each also with "embedded" appended; or vulkan1.1 to vulkan1.3
  --device-profile=FILE     what one device offers: from gpucc devices --format=json, a Vulkan
                            profile of Khronos's, or a name such as apple-m1 or roadmap-2024
  --spirv-ext=+A,-B         allow or forbid SPIR-V extensions; "all" is every one
  --spirv-capability=+A,-B  allow or forbid SPIR-V capabilities
  --offload-arch=GPU        make a code object for an AMD GPU, as in gfx90a; also -mcpu=GPU
  --abi=MODE                how arguments are passed: safe (the default), clang or fast
  -nogpulib                 do not link the ROCm device libraries
  --rocm-device-lib-path=DIR  where those libraries are

VULKAN:
  --pod-args=WHERE          scalars and structs go in storage buffers that are separate (the
                            default), in one buffer, or in push-constants
  --clspv-reflection        also describe the kernels in NonSemantic.ClspvReflection
  --enable-global-offset    take a global offset, in specialisation constants

HIP, with hipcc's flags:
  --offload-arch=GPU        spirv64, vulkan, an AMD GPU or native; may be repeated.
                            The default, generic, gives a program code for the first two
  --warp-size=N             8, 16 or 32 (the default) threads, on spirv64 and vulkan
  -fgpu-rdc                 device code may use that of other files
  --genco                   only the device code, as a bundle for hipModuleLoad
  --cuda-device-only        only the device code
  --cuda-host-only          only the host's code
  -shared                   make a shared library
  --emit-static-lib         make a static library
  --rocm-path=DIR           use AMD's headers and runtime

OUTPUT:
  -o FILE                   "-" is standard output
  -c                        do not link: imports and exports stay
  -S                        write assembly
  -emit-llvm                write LLVM IR
  -E                        only preprocess
  -O0 -O1 -O2 -O3 -Os       the default is -O2
  -g                        keep line information
  -fsanitize=address        check each access to a buffer or an array, on OpenCL and Vulkan
  -MD, -MMD, -MF FILE       also write a dependency file
  -MJ FILE                  also write an entry of compile_commands.json, for clangd

SOURCE:
  -x LANGUAGE               cl, clcpp, hip, c, c++ or ir
  -cl-std=VERSION           CL1.0 to CL3.0 (the default is CL1.2), CLC++1.0 or CLC++2021
  -nogpuinc                 compile HIP without its headers
  -D, -I, -W..., -cl-...    as in Clang, whose other flags work too

WARNINGS, each on unless turned off with -Wno-...:
  -Wabi-lost-bytes          a signature loses bytes under --abi=clang
  -Wkernel-arg-bool         an OpenCL kernel's argument holds a bool
  -Wkernel-arg-size-t       an OpenCL kernel's argument holds a size_t or the like
  -Wkernel-args-too-large   a kernel's arguments are more than the target guarantees
  -Whost-device-mismatch    the host and a device see shared data differently; an error

DRIVER:
  -v                        show the steps
  -###                      show the steps, and run none
  -save-temps[=obj]         keep the result of each step
  -j N                      use so many threads; the default is one for each processor
  -fcrash-diagnostics-dir=DIR  where the reproducer of a crash goes; also -fno-crash-diagnostics
  --help, --version         show this text, or the version

ENVIRONMENT:
  HIPCC_COMPILE_FLAGS_APPEND  more flags for a compile of HIP
  HIPCC_LINK_FLAGS_APPEND   more flags for the link of a program
  ROCM_PATH                 where AMD's runtime is
  GPUCC_TRANSLATOR          the llvm-spirv to run
  GPUCC_TRANSLATOR_TIMEOUT  the seconds that it may take; 0 is no limit
  GPUCC_MEMORY_LIMIT        the MiB that each thread may use (4096); 0 is no limit
  OCL_ICD_VENDORS           the OpenCL drivers, for run, devices and HIP programs
)";
}

} // namespace gpucc
