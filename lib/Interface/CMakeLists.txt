gpucc_library(Interface
  SOURCES
    Bindings.cpp
    BuildOptions.cpp
    Diff.cpp
    Embedded.cpp
    HostHeader.cpp
    HostNames.cpp
    JSONReader.cpp
    JSONWriter.cpp
    KernelInterface.cpp
    Names.cpp
    TextReport.cpp
    VulkanHeader.cpp
    Words.cpp
  LINK nlohmann_json::nlohmann_json)
target_include_directories(gpuccInterface SYSTEM PRIVATE ${GPUCC_SPIRV_HEADERS})
