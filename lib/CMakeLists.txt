# Each library depends only on those before it.

gpucc_library(Interface
  SOURCES
    Interface/Diff.cpp
    Interface/HostHeader.cpp
    Interface/HostNames.cpp
    Interface/JSONReader.cpp
    Interface/JSONWriter.cpp
    Interface/KernelInterface.cpp
    Interface/Names.cpp
    Interface/TextReport.cpp
  LINK nlohmann_json::nlohmann_json)

gpucc_library(Device
  SOURCES
    Device/Launch.cpp
    Device/OpenCL.cpp
  LINK gpuccInterface ${CMAKE_DL_LIBS})
target_include_directories(gpuccDevice SYSTEM PUBLIC ${GPUCC_OPENCL_HEADERS})

gpucc_library(Support LLVM
  SOURCES
    Support/ChildProcess.cpp
    Support/CrashHandler.cpp
    Support/Diagnostics.cpp
    Support/Files.cpp
  LINK gpuccInterface)

gpucc_library(SPIRV LLVM
  SOURCES
    SPIRV/EmbeddedInterface.cpp
    SPIRV/Environment.cpp
    SPIRV/Module.cpp
    SPIRV/ModuleIndex.cpp
    SPIRV/Reader.cpp
    SPIRV/Repair.cpp
    SPIRV/Translator.cpp
    SPIRV/Validator.cpp
  LINK gpuccSupport SPIRV-Tools-shared)
target_include_directories(gpuccSPIRV SYSTEM PUBLIC ${GPUCC_SPIRV_HEADERS})

gpucc_library(Transforms LLVM
  SOURCES
    Transforms/CheckSPIRVSupport.cpp
    Transforms/CloseModule.cpp
    Transforms/DropHints.cpp
    Transforms/ExpandAtomics.cpp
    Transforms/ExpandIntrinsics.cpp
    Transforms/ExpandWideOperations.cpp
    Transforms/LegalizeBooleans.cpp
    Transforms/LegalizeControlFlow.cpp
    Transforms/LegalizeIntegers.cpp
    Transforms/LegalizeMemoryTypes.cpp
    Transforms/LegalizeSignatures.cpp
    Transforms/LegalizeVectors.cpp
    Transforms/LimbArithmetic.cpp
    Transforms/NarrowEventPointers.cpp
    Transforms/OutlineCalledKernels.cpp
    Transforms/Passes.cpp
    Transforms/SimplifyGlobals.cpp
    Transforms/Symbols.cpp
    Transforms/ValueSplitter.cpp
  LINK gpuccSupport)

gpucc_library(AMDGPU LLVM
  SOURCES
    AMDGPU/Backend.cpp
    AMDGPU/CodeObject.cpp
    AMDGPU/DeviceLibraries.cpp
    AMDGPU/Linker.cpp
  LINK gpuccSupport)

gpucc_library(CodeGen LLVM
  SOURCES
    CodeGen/ABIConsumer.cpp
    CodeGen/ABIHook.cpp
    CodeGen/ABIInfo.cpp
    CodeGen/GenerateAction.cpp
    CodeGen/InterfaceBuilder.cpp
    CodeGen/SignatureChecks.cpp
    CodeGen/Targets/AMDGPU.cpp
    CodeGen/Targets/SPIRV.cpp
    CodeGen/TypeQueries.cpp
    CodeGen/TypeTable.cpp
    CodeGen/Warnings.cpp
  LINK gpuccInterface)

gpucc_library(Driver LLVM
  SOURCES
    Driver/Driver.cpp
    Driver/EmitAMDGPU.cpp
    Driver/EmitSPIRV.cpp
    Driver/FrontEnd.cpp
    Driver/Help.cpp
    Driver/Input.cpp
    Driver/Invocation.cpp
    Driver/Job.cpp
    Driver/Link.cpp
    Driver/Optimize.cpp
    Driver/Options.cpp
    Driver/Plugins.cpp
    Driver/Printer.cpp
    Driver/Units.cpp
  LINK gpuccAMDGPU gpuccCodeGen gpuccSPIRV gpuccTransforms)

gpucc_library(Commands LLVM
  SOURCES
    Commands/ABI.cpp
    Commands/Commands.cpp
    Commands/Run/Arguments.cpp
    Commands/Run/Images.cpp
    Commands/Run/NumPy.cpp
    Commands/Run/Run.cpp
    Commands/Run/Values.cpp
  LINK gpuccDevice gpuccDriver)
