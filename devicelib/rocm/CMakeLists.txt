# ROCm's device libraries, in a form that is quick to open.

add_executable(gpucc-pack Pack.cpp)
target_link_libraries(gpucc-pack PRIVATE gpuccSupport LLVM)
set_target_properties(gpucc-pack PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)

set(libraries opencl ocml ockl)
list(TRANSFORM libraries REPLACE "(.+)" "${GPUCC_DEVICE_LIBRARIES}/\\1.bc")
set(pack ${PROJECT_BINARY_DIR}/share/gpucc/devicelib/rocm.pack)
add_custom_command(OUTPUT ${pack} DEPENDS gpucc-pack ${libraries} VERBATIM
  COMMAND gpucc-pack ${pack} ${libraries})
add_custom_target(gpucc-devicelib-rocm DEPENDS ${pack})
