# ROCm's device libraries and gpucc's additions to them, in a form that is quick to open.

add_executable(gpucc-pack Pack.cpp)
target_link_libraries(gpucc-pack PRIVATE gpuccSupport LLVM)
set_target_properties(gpucc-pack PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)

set(libraries opencl ocml ockl)
list(TRANSFORM libraries REPLACE "(.+)" "${GPUCC_DEVICE_LIBRARIES}/\\1.bc")
set(extensions ${PROJECT_BINARY_DIR}/share/gpucc/devicelib/opencl-amdgpu.bc)
add_custom_command(OUTPUT ${extensions} DEPENDS Extensions.cl VERBATIM
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang --no-default-config --target=amdgcn-amd-amdhsa -nogpulib
    -Xclang -mcode-object-version=none -Xclang -fdenormal-fp-math-f32=dynamic -cl-std=CL2.0 -O2
    -Wall -Werror -c -emit-llvm ${CMAKE_CURRENT_SOURCE_DIR}/Extensions.cl -o ${extensions})
list(PREPEND libraries ${extensions})
set(pack ${PROJECT_BINARY_DIR}/share/gpucc/devicelib/rocm.pack)
add_custom_command(OUTPUT ${pack} DEPENDS gpucc-pack ${libraries} VERBATIM
  COMMAND gpucc-pack ${pack} ${libraries})
add_custom_target(gpucc-devicelib-rocm DEPENDS ${pack})
