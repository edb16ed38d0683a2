# Lists the functions that a compile runs, for ./dev hot-symbols.
name: gpucc-valgrind
channels:
  - conda-forge
  - nodefaults
dependencies:
  - valgrind=3.27
