# CMake loads this for its language HIP. gpucc itself adds the headers and links the runtime.

if(NOT TARGET hip-lang::device)
  add_library(hip-lang::host INTERFACE IMPORTED)
  add_library(hip-lang::device INTERFACE IMPORTED)
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)

# The packages that go with this compiler.
foreach(_gpucc_package hip hiprtc)
  if(NOT ${_gpucc_package}_DIR)
    get_filename_component(${_gpucc_package}_DIR "${CMAKE_CURRENT_LIST_DIR}/../${_gpucc_package}"
      ABSOLUTE)
  endif()
endforeach()
