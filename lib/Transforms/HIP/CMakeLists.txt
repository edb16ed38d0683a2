gpucc_library(HIP LLVM
  SOURCES
    CastKernelPointers.cpp
    CheckStandalone.cpp
    ChooseWarps.cpp
    Collectives.cpp
    ControlFlow.cpp
    Converge.cpp
    FoldGlobalIndex.cpp
    GatherVariables.cpp
    HiddenArguments.cpp
    Internal.cpp
    Ledger.cpp
    LinkLibrary.cpp
    LockStep.cpp
    LowerCollectives.cpp
    MergeDynamicShared.cpp
    Precedence.cpp
    Rehearsal.cpp
    ResolveIndirectCalls.cpp
    TakeTurns.cpp
    Waits.cpp
  LINK gpuccOffload gpuccTransforms)
