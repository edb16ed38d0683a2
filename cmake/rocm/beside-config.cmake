include("${CMAKE_CURRENT_LIST_DIR}/../../gpucc/rocm/lib/cmake/hip/hip-config.cmake")
