# find_package(gpucc) gives gpucc_add_kernels(), and these targets:
#
#   gpucc::gpucc   the driver
#   gpucc::plugin  the plugin for a stock Clang
#   gpucc::api     the compiler as a C++ library
#   gpucc::hip     the HIP runtime and its headers

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(gpucc_FOUND FALSE)
  set(gpucc_NOT_FOUND_MESSAGE "gpucc needs CMake 3.20, whose Makefiles read dependency files")
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/gpuccKernels.cmake")

function(_gpucc_import)
  get_filename_component(prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_executable(gpucc::gpucc IMPORTED)
  set_target_properties(gpucc::gpucc PROPERTIES IMPORTED_LOCATION "${prefix}/bin/gpucc")
  add_library(gpucc::plugin MODULE IMPORTED)
  set_target_properties(gpucc::plugin PROPERTIES
    IMPORTED_LOCATION "${prefix}/lib/libgpucc-plugin.so")
  add_library(gpucc::api SHARED IMPORTED)
  set_target_properties(gpucc::api PROPERTIES IMPORTED_LOCATION "${prefix}/lib/libgpucc.so"
    INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include" INTERFACE_COMPILE_FEATURES cxx_std_17)
  add_library(gpucc::hip SHARED IMPORTED)
  set_target_properties(gpucc::hip PROPERTIES IMPORTED_LOCATION "${prefix}/lib/libgpucc-hip.so"
    INTERFACE_INCLUDE_DIRECTORIES "${prefix}/share/gpucc/include")

  # The system's C++ library may be older than the one that these were built with.
  foreach(folder lib lib/gpucc/lib)
    if(EXISTS "${prefix}/${folder}/libstdc++.so.6")
      set_target_properties(gpucc::api gpucc::hip PROPERTIES
        INTERFACE_LINK_LIBRARIES "${prefix}/${folder}/libstdc++.so.6")
    endif()
  endforeach()
endfunction()

if(NOT TARGET gpucc::gpucc)
  _gpucc_import()
endif()
