# libgpucc.so: the compiler as a library.

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
add_library(gpucc-api SHARED Compile.cpp Launch.cpp)
set_target_properties(gpucc-api PROPERTIES OUTPUT_NAME gpucc LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_LIBRARY_OVERRIDE_gpuccInterface WHOLE_ARCHIVE)
get_property(ours GLOBAL PROPERTY GPUCC_LIBRARIES)
target_link_libraries(gpucc-api PRIVATE ${ours} ${GPUCC_STATIC_LLVM} gpucc-unused-targets)
target_link_options(gpucc-api PRIVATE
  LINKER:--version-script=${exports},--gc-sections,--as-needed,-Bsymbolic,-z,defs,-z,nodelete)
