gpucc_library(Sides LLVM SOURCES Sides.cpp LINK gpuccCodeGen gpuccOffload)
