gpucc_program(gpucc-unittests SHARED
  SOURCES
    ABIInfo.cpp
    Interface.cpp
    SPIRV.cpp
    Transforms.cpp
  LINK GTest::gtest_main GTest::gmock)
