# Intel's CPU runtime: a second, independent consumer of SPIR-V for the long suites.
name: gpucc-intel
channels:
  - conda-forge
  - nodefaults
dependencies:
  - intel-opencl-rt=2026.2
