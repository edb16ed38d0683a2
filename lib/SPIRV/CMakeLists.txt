set(grammar ${GPUCC_SPIRV_HEADERS}/spirv/unified1)
set(generator ${PROJECT_SOURCE_DIR}/cmake/generate_grammar.py)
add_custom_command(OUTPUT Grammar.inc DEPENDS ${generator} ${grammar}/spirv.core.grammar.json
  COMMAND Python3::Interpreter ${generator} ${grammar} Grammar.inc VERBATIM)
add_custom_target(gpucc-generated DEPENDS Grammar.inc)

gpucc_library(SPIRV LLVM
  SOURCES
    Check.cpp
    EmbeddedInterface.cpp
    Environment.cpp
    FeatureNeeds.cpp
    Features.cpp
    Grammar.cpp
    Module.cpp
    ModuleIndex.cpp
    Needs.cpp
    Reader.cpp
    Repair.cpp
    RepairConstants.cpp
    RepairTypes.cpp
    Report.cpp
    Requirements.cpp
    Translator.cpp
    Validator.cpp
    Views.cpp
    VulkanLaunch.cpp
    VulkanModes.cpp
    VulkanNeeds.cpp
  LINK gpuccDevice gpuccOffload gpuccSupport SPIRV-Tools-shared)
target_include_directories(gpuccSPIRV SYSTEM PUBLIC ${GPUCC_SPIRV_HEADERS})
set_property(SOURCE Grammar.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(gpuccSPIRV gpucc-generated)
