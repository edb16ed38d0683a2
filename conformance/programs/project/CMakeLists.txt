# One program, in each of the ways in which CMake builds HIP.
cmake_minimum_required(VERSION 3.21)

if(STYLE STREQUAL language)
  project(p LANGUAGES C CXX HIP)
  set_source_files_properties(kernels.cc PROPERTIES LANGUAGE HIP)
else()
  project(p LANGUAGES C CXX)
endif()
find_package(hip 6.0 REQUIRED)

add_library(kernels STATIC kernels.cc)
if(NOT STYLE STREQUAL language)
  target_link_libraries(kernels PRIVATE hip::device)
endif()
add_executable(app main.c)
target_link_libraries(app PRIVATE kernels hip::host)
