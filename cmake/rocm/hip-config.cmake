# find_package(hip) gives:
#
#   hip::host    the headers and the runtime, for any compiler
#   hip::device  also compiles C++ sources as HIP for GPU_TARGETS, if gpucc is the compiler

get_filename_component(hip_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(HIP_PLATFORM amd)
set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)
set(hip_HIPCC_EXECUTABLE "${hip_PREFIX}/bin/hipcc")
set(hip_HIPCONFIG_EXECUTABLE "${hip_PREFIX}/bin/hipconfig")
set(hip_LIB_INSTALL_DIR "${hip_PREFIX}/lib")
foreach(_gpucc_name hip HIP)
  set(${_gpucc_name}_INCLUDE_DIR "${hip_PREFIX}/include")
  set(${_gpucc_name}_INCLUDE_DIRS "${hip_PREFIX}/include")
  set(${_gpucc_name}_LIBRARIES hip::host hip::device)
endforeach()

function(_gpucc_import_hip)
  set(devices ${GPU_TARGETS} ${AMDGPU_TARGETS})
  set(all ${devices} ${CMAKE_HIP_ARCHITECTURES})
  set(others ${all})
  list(FILTER others EXCLUDE REGEX "^gfx")
  if(all AND NOT others)
    find_library(hip_AMD_RUNTIME libamdhip64.so.6 PATH_SUFFIXES lib lib64
      HINTS ENV HIP_PATH ENV ROCM_PATH /opt/rocm ENV CONDA_PREFIX)
    if(NOT hip_AMD_RUNTIME)
      message(FATAL_ERROR "A program for ${all} needs AMD's runtime. Install ROCm 6 or "
        "conda-forge's hip-runtime-amd and set ROCM_PATH, or build for the architecture generic.")
    endif()
    set(libraries "${hip_AMD_RUNTIME}")
  else()
    get_filename_component(folder "${hip_PREFIX}/../.." ABSOLUTE)
    set(libraries "${folder}/libgpucc-hip.so")
    # The system's C++ library may be older than the one that it was built with.
    file(GLOB newer "${folder}/gpucc/lib/libstdc++.so.6" "${folder}/libstdc++.so.6")
    list(APPEND libraries ${newer})
  endif()

  add_library(hip::host INTERFACE IMPORTED)
  set_target_properties(hip::host PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1
    INTERFACE_INCLUDE_DIRECTORIES "${hip_PREFIX}/include"
    INTERFACE_LINK_LIBRARIES "${libraries}")
  add_library(hip::amdhip64 INTERFACE IMPORTED)
  target_link_libraries(hip::amdhip64 INTERFACE hip::host)

  list(TRANSFORM devices PREPEND --offload-arch=)
  add_library(hip::device INTERFACE IMPORTED)
  target_link_libraries(hip::device INTERFACE hip::host)
  target_compile_options(hip::device INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-x hip>"
    "$<$<COMPILE_LANGUAGE:CXX>:${devices}>")
endfunction()

if(NOT TARGET hip::host)
  _gpucc_import_hip()
endif()
