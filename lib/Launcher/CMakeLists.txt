gpucc_library(Launcher LLVM
  SOURCES
    Arguments.cpp
    Device.cpp
    Guards.cpp
    Images.cpp
    Launcher.cpp
    NumPy.cpp
    Patterns.cpp
    Records.cpp
    Values.cpp
  LINK gpuccDevice gpuccSPIRV)
