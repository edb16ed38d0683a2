gpucc_library(Support LLVM
  SOURCES
    ChildProcess.cpp
    CrashHandler.cpp
    Diagnostics.cpp
    Files.cpp
    Installation.cpp
  LINK gpuccInterface)
