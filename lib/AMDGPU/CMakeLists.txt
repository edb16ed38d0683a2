gpucc_library(AMDGPU LLVM
  SOURCES
    Backend.cpp
    CheckSupport.cpp
    CodeObject.cpp
    DeviceLibraries.cpp
    Embed.cpp
    GenericAtomics.cpp
    Linker.cpp
    LowerMath.cpp
    Occupancy.cpp
    RemoveDeadFunctions.cpp
    RowBroadcasts.cpp
  LINK gpuccHIP gpuccSupport)
