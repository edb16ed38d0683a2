# Another compiler's modules, for the long suites.
name: gpucc-glslang
channels:
  - conda-forge
  - nodefaults
dependencies:
  - glslang=16
