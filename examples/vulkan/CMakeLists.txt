# cmake -S examples/vulkan -B out -DCMAKE_PREFIX_PATH=WHERE-GPUCC-IS && cmake --build out

cmake_minimum_required(VERSION 3.20)
project(sum LANGUAGES C)
find_package(gpucc 0.1 REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

add_executable(sum host.c)
target_link_libraries(sum PRIVATE Vulkan::Vulkan)
gpucc_add_kernels(kernels SOURCES sum.cl EMBED sum
  OPTIONS --target-env=vulkan1.3 --pod-args=push-constants)
