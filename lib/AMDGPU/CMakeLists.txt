gpucc_library(AMDGPU LLVM
  SOURCES
    Backend.cpp
    CheckSupport.cpp
    CodeObject.cpp
    DeviceLibraries.cpp
    GenericAtomics.cpp
    Linker.cpp
    LowerMath.cpp
    RemoveDeadFunctions.cpp
    RowBroadcasts.cpp
  LINK gpuccHIP gpuccSupport)
