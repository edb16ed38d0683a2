gpucc_library(Interface
  SOURCES
    Bindings.cpp
    Diff.cpp
    HostHeader.cpp
    HostNames.cpp
    JSONReader.cpp
    JSONWriter.cpp
    KernelInterface.cpp
    Names.cpp
    TextReport.cpp
  LINK nlohmann_json::nlohmann_json)
