# cmake -S examples/cmake -B out -DCMAKE_PREFIX_PATH=WHERE-GPUCC-IS && cmake --build out

cmake_minimum_required(VERSION 3.20)
project(scale LANGUAGES C)
find_package(gpucc 0.1 REQUIRED)

# The module and its header, kernels.h, become part of the program.
add_executable(describe describe.c)
gpucc_add_kernels(kernels SOURCES scale.cl INCLUDE_DIRECTORIES include EMBED describe)

# A file of its own: kernels-gfx90a.hsaco.
gpucc_add_kernels(kernels-gfx90a SOURCES scale.cl INCLUDE_DIRECTORIES include
  OPTIONS --offload-arch=gfx90a)
