gpucc_library(Offload
  SOURCES
    Bundle.cpp
    Manifest.cpp
  LINK gpuccInterface)
