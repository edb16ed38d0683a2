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
    Device/Profile.cpp
    Device/Query.cpp
  LINK gpuccInterface ${CMAKE_DL_LIBS})
target_include_directories(gpuccDevice SYSTEM PUBLIC ${GPUCC_OPENCL_HEADERS})

gpucc_library(Support LLVM
  SOURCES
    Support/ChildProcess.cpp
    Support/CrashHandler.cpp
    Support/Diagnostics.cpp
    Support/Files.cpp
  LINK gpuccInterface)

set(grammar ${GPUCC_SPIRV_HEADERS}/spirv/unified1)
set(generator ${PROJECT_SOURCE_DIR}/cmake/generate_grammar.py)
add_custom_command(OUTPUT Grammar.inc DEPENDS ${generator} ${grammar}/spirv.core.grammar.json
  COMMAND Python3::Interpreter ${generator} ${grammar} Grammar.inc VERBATIM)
add_custom_target(gpucc-generated DEPENDS Grammar.inc)

gpucc_library(SPIRV LLVM
  SOURCES
    SPIRV/Check.cpp
    SPIRV/EmbeddedInterface.cpp
    SPIRV/Environment.cpp
    SPIRV/Grammar.cpp
    SPIRV/Module.cpp
    SPIRV/ModuleIndex.cpp
    SPIRV/Needs.cpp
    SPIRV/Reader.cpp
    SPIRV/Repair.cpp
    SPIRV/RepairConstants.cpp
    SPIRV/RepairTypes.cpp
    SPIRV/Report.cpp
    SPIRV/Requirements.cpp
    SPIRV/Translator.cpp
    SPIRV/Validator.cpp
    SPIRV/Views.cpp
  LINK gpuccDevice gpuccSupport SPIRV-Tools-shared)
target_include_directories(gpuccSPIRV SYSTEM PUBLIC ${GPUCC_SPIRV_HEADERS})
set_property(SOURCE SPIRV/Grammar.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(gpuccSPIRV gpucc-generated)

gpucc_library(Builtins LLVM SOURCES Builtins/Catalogue.cpp LINK gpuccSPIRV)

gpucc_library(Transforms LLVM
  SOURCES
    Transforms/CheckBuiltins.cpp
    Transforms/CheckSPIRVSupport.cpp
    Transforms/CloseModule.cpp
    Transforms/DropHints.cpp
    Transforms/ExpandAtomics.cpp
    Transforms/ExpandIntrinsics.cpp
    Transforms/ExpandWideOperations.cpp
    Transforms/FoldConstants.cpp
    Transforms/LegalizeBooleans.cpp
    Transforms/LegalizeControlFlow.cpp
    Transforms/LegalizeIntegers.cpp
    Transforms/LegalizeMemoryTypes.cpp
    Transforms/LegalizeSignatures.cpp
    Transforms/LegalizeVectors.cpp
    Transforms/LimbArithmetic.cpp
    Transforms/LowerBuiltins.cpp
    Transforms/NarrowEventPointers.cpp
    Transforms/OutlineCalledKernels.cpp
    Transforms/Passes.cpp
    Transforms/SimplifyGlobals.cpp
    Transforms/Symbols.cpp
    Transforms/Utils.cpp
    Transforms/ValueSplitter.cpp
  LINK gpuccBuiltins)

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
    Driver/FeatureMacros.cpp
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
    Commands/Devices.cpp
    Commands/Inspect/Inspect.cpp
    Commands/Inspect/Summary.cpp
    Commands/Inspect/SummaryText.cpp
    Commands/Run/Arguments.cpp
    Commands/Run/Images.cpp
    Commands/Run/NumPy.cpp
    Commands/Run/Run.cpp
    Commands/Run/Values.cpp
  LINK gpuccDevice gpuccDriver)
