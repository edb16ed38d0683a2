gpucc_library(Driver LLVM
  SOURCES
    Driver.cpp
    EmitAMDGPU.cpp
    EmitSPIRV.cpp
    EmitVulkan.cpp
    FeatureMacros.cpp
    FrontEnd.cpp
    Help.cpp
    Input.cpp
    Invocation.cpp
    Job.cpp
    Link.cpp
    Optimize.cpp
    Options.cpp
    Plugins.cpp
    Printer.cpp
    Units.cpp
  LINK gpuccAMDGPU gpuccCodeGen gpuccSPIRV gpuccTransforms gpuccVulkan)
