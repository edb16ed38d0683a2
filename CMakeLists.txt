cmake_minimum_required(VERSION 3.24)
project(gpucc VERSION 0.1.0 LANGUAGES C CXX)

option(GPUCC_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
option(GPUCC_BUILD_TESTS "Build the tests and benchmarks, if their tools are found" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Dependencies)
# What is built finds the toolchain's libraries with no environment activated.
set(CMAKE_BUILD_RPATH ${LLVM_LIBRARY_DIR})
include(AddGpucc)

# The release of HIP that the headers follow.
file(STRINGS runtime/include/hip/hip_version.h numbers REGEX "^#define HIP_VERSION_.* [0-9]+$")
list(TRANSFORM numbers REPLACE ".* " "")
list(JOIN numbers . GPUCC_HIP_VERSION)
configure_file(include/gpucc/Config.h.in include/gpucc/Config.h)

add_subdirectory(lib)
add_subdirectory(devicelib/hip)
add_subdirectory(devicelib/rocm)
add_subdirectory(runtime)
add_subdirectory(tools)
include(LeanLLVM)
include(Install)
include(Editors)
include(Toolchain)
include(InPlaceOfROCm)

if(GPUCC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
