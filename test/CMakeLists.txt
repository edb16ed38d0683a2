find_package(GTest CONFIG)
find_program(GPUCC_LIT lit)
find_program(GPUCC_FILECHECK FileCheck HINTS ${LLVM_INSTALL_PREFIX}/libexec/llvm ${LLVM_TOOLS_BINARY_DIR})
if(NOT (GTest_FOUND AND GPUCC_LIT AND GPUCC_FILECHECK))
  message(STATUS "The tests need GoogleTest, lit and FileCheck; leaving them out")
  return()
endif()

gpucc_program(gpucc-opt SHARED SOURCES ../unittests/tools/Opt.cpp)

gpucc_program(gpucc-builtins SHARED SOURCES ../unittests/tools/Builtins.cpp)
gpucc_program(gpucc-copy-spirv SHARED SOURCES ../unittests/tools/CopySPIRV.cpp)

# The fuzzer has its own, instrumented, copy of the code under test.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  get_target_property(fuzzed gpuccSPIRV SOURCES)
  list(TRANSFORM fuzzed PREPEND ../lib/SPIRV/)
  gpucc_program(gpucc-fuzz-reader SHARED SOURCES ../unittests/tools/FuzzReader.cpp)
  add_library(gpucc-fuzzed OBJECT EXCLUDE_FROM_ALL ${fuzzed})
  set_target_properties(gpucc-fuzzed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  set_target_properties(gpucc-fuzz-reader PROPERTIES EXCLUDE_FROM_ALL ON)
  target_include_directories(gpucc-fuzzed PRIVATE ${PROJECT_BINARY_DIR}/lib/SPIRV)
  target_link_libraries(gpucc-fuzzed PRIVATE gpuccSPIRV)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(gpucc-fuzzed PUBLIC ${sanitizers} -gline-tables-only -UNDEBUG)
  target_link_options(gpucc-fuzzed INTERFACE ${sanitizers})
  target_link_libraries(gpucc-fuzz-reader PRIVATE gpucc-fuzzed)
endif()

find_package(benchmark CONFIG)
if(benchmark_FOUND)
  gpucc_program(gpucc-bench-reader SHARED SOURCES ../bench/Reader.cpp LINK benchmark::benchmark)
endif()

# Stands for somebody else's plugin, of both kinds.
add_library(gpucc-sample-plugin MODULE ../unittests/tools/SamplePlugin.cpp)
target_link_libraries(gpucc-sample-plugin PRIVATE gpucc-flags gpucc-llvm-headers)

add_subdirectory(../unittests unittests)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${GPUCC_LIT} --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR})
