gpucc_library(Driver LLVM
  SOURCES
    Compiler.cpp
    DeviceLink.cpp
    Driver.cpp
    EmitAMDGPU.cpp
    EmitSPIRV.cpp
    EmitVulkan.cpp
    FeatureMacros.cpp
    FrontEnd.cpp
    Help.cpp
    HostLink.cpp
    HostPass.cpp
    Input.cpp
    Invocation.cpp
    Job.cpp
    Link.cpp
    LowerHIP.cpp
    NativeGPUs.cpp
    Offload.cpp
    Optimize.cpp
    Options.cpp
    Plugins.cpp
    Prepare.cpp
    Printer.cpp
    SourceWatch.cpp
    Units.cpp
  LINK gpuccAMDGPU gpuccHIP gpuccSides gpuccSPIRV gpuccVulkan)
