# The plugin's objects, without the rest of gpucc.

option(GPUCC_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")

set(CMAKE_DISABLE_FIND_PACKAGE_LibXml2 ON)
find_package(LLVM REQUIRED CONFIG)
if(LLVM_VERSION_MAJOR LESS 19 OR LLVM_VERSION_MAJOR GREATER 22)
  message(FATAL_ERROR "The plugin is for Clang 19 to 22, and ${LLVM_DIR} is of ${LLVM_VERSION}. "
    "Name another with -DCMAKE_PREFIX_PATH, in a new build folder.")
endif()
find_path(GPUCC_CLANG_HEADERS clang/CodeGen/CGFunctionInfo.h
  HINTS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)
find_program(GPUCC_OBJCOPY llvm-objcopy HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED CONFIG)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
set(clang
  CodeGen/ABIConsumer.cpp
  CodeGen/ABIHook.cpp
  CodeGen/ABIInfo.cpp
  CodeGen/BindingAttribute.cpp
  CodeGen/InterfaceBuilder.cpp
  CodeGen/SignatureChecks.cpp
  CodeGen/Targets/AMDGPU.cpp
  CodeGen/Targets/SPIRV.cpp
  CodeGen/TypeQueries.cpp
  CodeGen/TypeTable.cpp
  CodeGen/Warnings.cpp)
set(llvm
  AMDGPU/Embed.cpp
  CodeGen/AtomicScopes.cpp
  CodeGen/InterfaceMetadata.cpp
  Transforms/CalledKernels.cpp
  Transforms/Scopes.cpp)
set(plain
  Interface/BuildOptions.cpp
  Interface/JSONWriter.cpp
  Interface/KernelInterface.cpp
  Interface/Names.cpp)

# Reading headers is most of the build, so the files that share theirs are compiled as one.
add_library(gpucc-plugin-objects STATIC Plugin.cpp)
set_target_properties(gpucc-plugin-objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(Plugin.cpp PROPERTIES UNITY_GROUP clang)
foreach(group clang llvm plain)
  list(TRANSFORM ${group} PREPEND ${root}lib/)
  target_sources(gpucc-plugin-objects PRIVATE ${${group}})
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()

target_include_directories(gpucc-plugin-objects PRIVATE ${root}include)
target_include_directories(gpucc-plugin-objects SYSTEM PRIVATE
  ${GPUCC_CLANG_HEADERS} ${LLVM_INCLUDE_DIRS})
target_link_libraries(gpucc-plugin-objects PRIVATE nlohmann_json::nlohmann_json)
target_compile_features(gpucc-plugin-objects PRIVATE cxx_std_17)
target_compile_options(gpucc-plugin-objects PRIVATE -Wall -Wextra -Wno-missing-field-initializers
  -fno-rtti -ffunction-sections -fdata-sections -fvisibility-inlines-hidden
  $<$<BOOL:${GPUCC_WARNINGS_AS_ERRORS}>:-Werror>)
