# Clang 22 with its development files, for which ./dev plugin 22 builds the plugin.
name: gpucc-clang22
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangdev=22
  - llvmdev=22
  - nlohmann_json=3.12
