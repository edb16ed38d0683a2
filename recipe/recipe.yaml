# The conda package, for rattler-build. ./dev package runs it.

package:
  name: gpucc
  version: 0.1.0

source:
  - if: env.exists("GPUCC_GIT_URL")
    then:
      git: ${{ env.get("GPUCC_GIT_URL") }}
    else:
      path: ..

build:
  number: 0
  script:
    file: build.sh
    env:
      GPUCC_CACHE: ${{ env.get("GPUCC_CACHE") }}
      CONDA_EXE: ${{ env.get("CONDA_EXE") }}
  dynamic_linking:
    # The install has made every path relative already.
    binary_relocation: false

requirements:
  run:
    - __glibc >=2.34
    - clang-19 19.1.7.*
    - compiler-rt 19.1.7.*
    - libclang-cpp19.1 19.1.7.*
    - libllvm19 19.1.7.*
    - llvm-spirv-19 19.1.*
    - spirv-tools 2024.3.*
    - rocm-device-libs 6.4.3.*
    - libstdcxx >=14
    - libzlib 1.3.*
    - zstd 1.5.*
    - ocl-icd 2.3.*
    - pocl-cpu 7.1.*

about:
  summary: Compiles OpenCL C, C++ for OpenCL and HIP to SPIR-V and AMDGPU code
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE
