gpucc_library(CodeGen LLVM
  SOURCES
    ABIConsumer.cpp
    ABIHook.cpp
    ABIInfo.cpp
    AtomicCalls.cpp
    AtomicScopes.cpp
    BindingAttribute.cpp
    GenerateAction.cpp
    InterfaceBuilder.cpp
    InterfaceMetadata.cpp
    SignatureChecks.cpp
    Targets/AMDGPU.cpp
    Targets/SPIRV.cpp
    TypeQueries.cpp
    TypeTable.cpp
    Warnings.cpp
  LINK gpuccInterface gpuccTransforms)
