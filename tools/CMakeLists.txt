gpucc_program(gpucc STATIC SOURCES gpucc/Main.cpp)
gpucc_program(gpucc-shared SHARED SOURCES gpucc/Main.cpp)
add_dependencies(gpucc gpucc-shared gpucc-hip
  gpucc-devicelib-hip-spirv64 gpucc-devicelib-hip-amdgpu gpucc-devicelib-rocm)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/include ${PROJECT_BINARY_DIR}/share/gpucc/include
  SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/profiles ${PROJECT_BINARY_DIR}/share/gpucc/profiles SYMBOLIC)

add_subdirectory(plugin)
