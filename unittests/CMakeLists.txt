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
target_link_libraries(gpucc-vulkan-shim PRIVATE gpuccSPIRV LLVMSupport)
# A Vulkan driver brings its own LLVM, which must not bind to ours.
target_link_options(gpucc-vulkan-shim PRIVATE LINKER:--gc-sections,--exclude-libs,ALL)
