# CMake searches the prefix of every program on PATH. So that gpucc never shadows ROCm, this package
# only counts if its prefix is named in CMAKE_PREFIX_PATH and has no other, or if gpucc compiles.

include("${CMAKE_CURRENT_LIST_DIR}/../../gpucc/rocm/lib/cmake/hip/hip-config-version.cmake")
get_filename_component(prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
set(wanted "${prefix}/bin/gpucc")
if(NOT EXISTS "${prefix}/lib/cmake/hip")
  list(APPEND wanted "${prefix}")
endif()

set(PACKAGE_VERSION_UNSUITABLE TRUE)
foreach(named IN LISTS CMAKE_PREFIX_PATH CMAKE_CXX_COMPILER CMAKE_HIP_COMPILER)
  get_filename_component(named "${named}" REALPATH BASE_DIR "${CMAKE_BINARY_DIR}")
  list(FIND wanted "${named}" position)
  if(position GREATER -1)
    set(PACKAGE_VERSION_UNSUITABLE FALSE)
  endif()
endforeach()
