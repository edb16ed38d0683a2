gpucc_library(Device
  SOURCES
    Launch.cpp
    OpenCL.cpp
    Profile.cpp
    Query.cpp
  LINK gpuccInterface ${CMAKE_DL_LIBS})
target_include_directories(gpuccDevice SYSTEM PUBLIC ${GPUCC_OPENCL_HEADERS})
