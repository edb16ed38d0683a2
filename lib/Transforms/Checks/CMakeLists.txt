gpucc_library(Checks LLVM
  SOURCES
    Accesses.cpp
    Bounds.cpp
    CheckAccesses.cpp
    Recorder.cpp
  LINK gpuccHIP)
