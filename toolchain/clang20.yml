# Clang 20 with its development files, for which ./dev plugin 20 builds the plugin.
name: gpucc-clang20
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangdev=20
  - llvmdev=20
  - nlohmann_json=3.12
