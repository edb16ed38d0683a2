gpucc_library(HIP LLVM
  SOURCES
    CallLibrary.cpp
    ControlFlow.cpp
    Converge.cpp
    FoldGlobalIndex.cpp
    FuseMultiplyAdds.cpp
    GatherVariables.cpp
    HiddenArguments.cpp
    Internal.cpp
    Ledger.cpp
    LockStep.cpp
    LowerCollectives.cpp
    Precedence.cpp
    Rehearsal.cpp
    ResolveIndirectCalls.cpp
    TakeTurns.cpp
    Waits.cpp
  LINK gpuccOffload gpuccTransforms)
