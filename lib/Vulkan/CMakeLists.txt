gpucc_library(Vulkan LLVM
  SOURCES
    Options.cpp
  LINK gpuccTransforms)
