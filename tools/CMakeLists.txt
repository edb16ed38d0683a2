gpucc_program(gpucc STATIC SOURCES gpucc/Main.cpp)
# A small compile runs a few functions from all over LLVM, and would map a page for each.
include(CheckLinkerFlag)
set(hot ${CMAKE_CURRENT_SOURCE_DIR}/gpucc/hot-symbols.txt)
set(order "LINKER:--symbol-ordering-file=${hot},--no-warn-symbol-ordering")
check_linker_flag(CXX "${order}" GPUCC_LINKER_ORDERS_SYMBOLS)
if(GPUCC_LINKER_ORDERS_SYMBOLS)
  target_link_options(gpucc PRIVATE "${order}")
  set_property(TARGET gpucc APPEND PROPERTY LINK_DEPENDS ${hot})
endif()
gpucc_program(gpucc-shared SHARED SOURCES gpucc/Main.cpp)
add_dependencies(gpucc gpucc-shared gpucc-hip
  gpucc-devicelib-hip-spirv64 gpucc-devicelib-hip-amdgpu gpucc-devicelib-rocm)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/include ${PROJECT_BINARY_DIR}/share/gpucc/include
  SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/profiles ${PROJECT_BINARY_DIR}/share/gpucc/profiles SYMBOLIC)

add_subdirectory(plugin)
