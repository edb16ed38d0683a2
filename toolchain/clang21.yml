# Clang 21 with its development files, for which ./dev plugin 21 builds the plugin.
name: gpucc-clang21
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangdev=21
  - llvmdev=21
  - nlohmann_json=3.12
