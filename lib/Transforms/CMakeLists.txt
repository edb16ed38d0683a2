gpucc_library(Transforms LLVM
  SOURCES
    CheckBuiltins.cpp
    CheckSPIRVSupport.cpp
    CloseModule.cpp
    DropHints.cpp
    ExpandAtomics.cpp
    ExpandIntrinsics.cpp
    ExpandWideOperations.cpp
    FoldConstants.cpp
    LegalizeBooleans.cpp
    LegalizeControlFlow.cpp
    LegalizeIntegers.cpp
    LegalizeMemoryTypes.cpp
    LegalizeSignatures.cpp
    LegalizeVectors.cpp
    LimbArithmetic.cpp
    LowerBuiltins.cpp
    NarrowEventPointers.cpp
    OutlineCalledKernels.cpp
    Passes.cpp
    SimplifyGlobals.cpp
    Symbols.cpp
    Utils.cpp
    ValueSplitter.cpp
  LINK gpuccBuiltins)

add_subdirectory(HIP)
