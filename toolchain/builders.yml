# The build systems of the suite hip-projects. The toolchain has CMake 4.
name: gpucc-builders
channels:
  - conda-forge
  - nodefaults
dependencies:
  - autoconf
  - cmake=3.25
  - meson
