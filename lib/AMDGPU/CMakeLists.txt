gpucc_library(AMDGPU LLVM
  SOURCES
    Backend.cpp
    CodeObject.cpp
    DeviceLibraries.cpp
    Linker.cpp
  LINK gpuccSupport)
