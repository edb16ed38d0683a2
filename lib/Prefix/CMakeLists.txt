gpucc_library(Prefix SOURCES Prefix.cpp LINK ${CMAKE_DL_LIBS})
