gpucc_library(Offload
  SOURCES
    Agreement.cpp
    Bundle.cpp
    Layouts.cpp
    Manifest.cpp
  LINK gpuccInterface)
