# Remote storage for ccache, for the long suites.
name: gpucc-redis
channels:
  - conda-forge
  - nodefaults
dependencies:
  - redis-server=8
