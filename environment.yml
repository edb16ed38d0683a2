# The pinned toolchain, which ./dev installs. See docs/development.md.
name: gpucc
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Linked into gpucc, or used by it.
  - clangdev=19.1.7
  - llvmdev=19.1.7
  - lld=19.1.7
  - llvm-spirv-19=19.1
  - spirv-tools=2024.3
  - spirv-headers=1.4
  - rocm-device-libs=6.4.3
  - nlohmann_json=3.12
  - opencl-headers=2025.06
  - ocl-icd=2.3
  - zlib=1.3
  - zstd=1.5
  # Build. Clang 19 is the compiler, with this GCC's C++ library.
  - gxx_linux-64=14
  - cmake=4
  - ninja=1.13
  - ccache=4
  # Test.
  - pocl-cpu=7.1
  - lit=22
  - gtest=1.17
  - gmock=1.17
  - benchmark=1.9
  - python=3.11
  - numpy=2
