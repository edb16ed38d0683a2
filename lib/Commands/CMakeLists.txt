gpucc_library(Commands LLVM
  SOURCES
    ABI.cpp
    Commands.cpp
    Devices.cpp
    Inspect/Inspect.cpp
    Inspect/Summary.cpp
    Inspect/SummaryText.cpp
    Run/Arguments.cpp
    Run/Device.cpp
    Run/Guards.cpp
    Run/Images.cpp
    Run/NumPy.cpp
    Run/Patterns.cpp
    Run/Records.cpp
    Run/Run.cpp
    Run/Values.cpp
  LINK gpuccDevice gpuccDriver)
