gpucc_library(Support LLVM
  SOURCES
    BitcodeLibrary.cpp
    ChildProcess.cpp
    CrashHandler.cpp
    Diagnostics.cpp
    Files.cpp
    Installation.cpp
    LLD.cpp
    Transcript.cpp
    Workers.cpp
  LINK gpuccInterface)
