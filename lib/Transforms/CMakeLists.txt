gpucc_library(Transforms LLVM
  SOURCES
    BuildLocalTables.cpp
    Calls.cpp
    CheckBuiltins.cpp
    CheckSPIRVSupport.cpp
    CloseModule.cpp
    Cooperation.cpp
    CopyStructArguments.cpp
    DefineUnsetValues.cpp
    DropHints.cpp
    ExpandAtomics.cpp
    ExpandIntrinsics.cpp
    ExpandWideOperations.cpp
    FoldConstants.cpp
    HintVectorType.cpp
    LegalizeBooleans.cpp
    LegalizeControlFlow.cpp
    LegalizeIntegers.cpp
    LegalizeMemoryTypes.cpp
    LegalizeSignatures.cpp
    LegalizeVectors.cpp
    LimbArithmetic.cpp
    LowerBuiltins.cpp
    NameLocalsInKernels.cpp
    NarrowEventPointers.cpp
    OutlineCalledKernels.cpp
    Passes.cpp
    RealignVariables.cpp
    Restrict.cpp
    SimplifyGlobals.cpp
    Symbols.cpp
    TellAddressSpaces.cpp
    Utils.cpp
    ValueSplitter.cpp
  LINK gpuccBuiltins)

add_subdirectory(HIP)
