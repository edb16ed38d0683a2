gpucc_library(Builtins LLVM SOURCES Catalogue.cpp LINK gpuccSPIRV)
