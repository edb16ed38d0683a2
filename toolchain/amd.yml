# AMD's own runtime, for the suites that link with it.
name: gpucc-amd
channels:
  - conda-forge
  - nodefaults
dependencies:
  - hip-runtime-amd=6.3
