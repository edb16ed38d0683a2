# cmake -S examples/api -B out -DCMAKE_PREFIX_PATH=WHERE-GPUCC-IS && cmake --build out

cmake_minimum_required(VERSION 3.20)
project(compile LANGUAGES CXX)
find_package(gpucc 0.1 REQUIRED)

add_executable(compile compile.cpp)
target_link_libraries(compile PRIVATE gpucc::api)

add_executable(launch launch.cpp)
target_link_libraries(launch PRIVATE gpucc::api)
