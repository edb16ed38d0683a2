gpucc_library(Offload
  SOURCES
    Agreement.cpp
    Bundle.cpp
    Checks.cpp
    Format.cpp
    Layouts.cpp
    Manifest.cpp
  LINK gpuccInterface)
target_include_directories(gpuccOffload SYSTEM PRIVATE ${GPUCC_SPIRV_HEADERS})
