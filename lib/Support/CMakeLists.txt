gpucc_library(Support LLVM
  SOURCES
    BitcodeLibrary.cpp
    Cache.cpp
    ChildProcess.cpp
    Contained.cpp
    CrashHandler.cpp
    Diagnostics.cpp
    FileRoles.cpp
    Files.cpp
    Installation.cpp
    LibraryPack.cpp
    Limits.cpp
    LLD.cpp
    MemoryWatch.cpp
    Reproducer.cpp
    Text.cpp
    Transcript.cpp
    Workers.cpp
  LINK gpuccInterface gpuccPrefix)
