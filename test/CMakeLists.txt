find_package(GTest CONFIG)
find_program(GPUCC_LIT lit)
find_program(GPUCC_FILECHECK FileCheck HINTS ${LLVM_INSTALL_PREFIX}/libexec/llvm ${LLVM_TOOLS_BINARY_DIR})
if(NOT (GTest_FOUND AND GPUCC_LIT AND GPUCC_FILECHECK))
  message(STATUS "The tests need GoogleTest, lit and FileCheck; leaving them out")
  return()
endif()

gpucc_program(gpucc-opt SHARED SOURCES ../unittests/tools/Opt.cpp)
target_include_directories(gpucc-opt PRIVATE ../lib/Vulkan)

gpucc_program(gpucc-builtins SHARED SOURCES ../unittests/tools/Builtins.cpp)
gpucc_program(gpucc-copy-spirv SHARED SOURCES ../unittests/tools/CopySPIRV.cpp)
# Static, because a Vulkan driver brings its own LLVM.
gpucc_program(gpucc-pipelines STATIC SOURCES ../unittests/tools/Pipelines.cpp)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_subdirectory(../unittests/fuzz fuzz)
endif()

add_executable(gpucc-api-tests ../unittests/API.cpp)
target_link_libraries(gpucc-api-tests PRIVATE gpucc-flags gpucc-api GTest::gtest_main GTest::gmock)

find_package(benchmark CONFIG)
if(benchmark_FOUND)
  gpucc_program(gpucc-bench-reader SHARED SOURCES ../bench/Reader.cpp LINK benchmark::benchmark)
endif()

# Stands for somebody else's plugin, of both kinds.
add_library(gpucc-sample-plugin MODULE ../unittests/tools/SamplePlugin.cpp)
target_link_libraries(gpucc-sample-plugin PRIVATE gpucc-flags gpucc-llvm-headers)

add_library(gpucc-corrupting-plugin MODULE ../unittests/tools/CorruptingPlugin.cpp)
target_link_libraries(gpucc-corrupting-plugin PRIVATE gpucc-flags gpucc-llvm-headers)

add_subdirectory(../unittests unittests)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${GPUCC_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR})
