gpucc_library(Builtins LLVM SOURCES Catalogue.cpp CLibrary.cpp LINK gpuccSPIRV)
