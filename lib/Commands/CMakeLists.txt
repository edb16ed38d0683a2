gpucc_library(Commands LLVM
  SOURCES
    ABI.cpp
    Commands.cpp
    Devices.cpp
    Inspect/Inspect.cpp
    Inspect/Summary.cpp
    Inspect/SummaryText.cpp
    Run.cpp
  LINK gpuccDriver gpuccLauncher)
