gpucc_library(HIP LLVM
  SOURCES
    CallLibrary.cpp
    Converge.cpp
    Divergence.cpp
    FoldGlobalIndex.cpp
    FuseMultiplyAdds.cpp
    GatherVariables.cpp
    HiddenArguments.cpp
    Internal.cpp
    LockStep.cpp
    LowerCollectives.cpp
    PinLoads.cpp
    ResolveIndirectCalls.cpp
  LINK gpuccOffload gpuccTransforms)
