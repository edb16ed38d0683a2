gpucc_program(gpucc-unittests SHARED
  SOURCES
    ABIInfo.cpp
    CodeObject.cpp
    Interface.cpp
    NativeGPUs.cpp
    SPIRV.cpp
    Transforms.cpp
  LINK GTest::gtest_main GTest::gmock)

# Lets the suites that were written for OpenCL run their kernels on Vulkan.
add_library(gpucc-vulkan-shim MODULE
  ../conformance/vulkan/shim/Kernels.cpp ../conformance/vulkan/shim/Platform.cpp)
target_link_libraries(gpucc-vulkan-shim PRIVATE gpuccDevice)
