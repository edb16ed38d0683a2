# The plugin. In gpucc's own build it is for Clang 19. As a project of its own it is for the Clang
# that CMake finds, and needs only that Clang's headers and nlohmann_json:
#
#   cmake -S tools/plugin -B build/plugin -DCMAKE_PREFIX_PATH=/usr/lib/llvm-22

cmake_minimum_required(VERSION 3.24)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(gpucc-plugin LANGUAGES C CXX)
  include(Standalone.cmake)
  set(libraries "")
else()
  add_library(gpucc-plugin-objects STATIC Plugin.cpp)
  set(libraries gpuccCodeGen gpuccAMDGPU gpuccTransforms gpuccInterface)
  target_link_libraries(gpucc-plugin-objects PRIVATE ${libraries})
  set(GPUCC_OBJCOPY llvm-objcopy)
endif()
set_target_properties(gpucc-plugin-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The program that loads the plugin supplies the symbols of Clang and LLVM. They are made weak, so
# that a Clang of another version still loads it, and gets as far as the message that says so.
foreach(library gpucc-plugin-objects ${libraries})
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/weak-${library}.a)
  add_custom_command(OUTPUT ${copy} DEPENDS ${library} VERBATIM
    COMMAND ${GPUCC_OBJCOPY} --regex "--weaken-symbol=_Z(T[IV])?NK?(5clang|4llvm).*"
      $<TARGET_FILE:${library}> ${copy})
  list(APPEND weakened ${copy})
endforeach()
add_library(gpucc-plugin MODULE ${weakened})
set_target_properties(gpucc-plugin PROPERTIES LINKER_LANGUAGE CXX)
list(POP_FRONT weakened entry)
target_link_libraries(gpucc-plugin PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${entry}> ${weakened})
target_link_options(gpucc-plugin PRIVATE LINKER:--gc-sections,--as-needed,--exclude-libs,ALL)

if(PROJECT_NAME STREQUAL "gpucc-plugin")
  set_target_properties(gpucc-plugin PROPERTIES OUTPUT_NAME gpucc-plugin-${LLVM_VERSION_MAJOR})
  install(TARGETS gpucc-plugin LIBRARY DESTINATION lib)
endif()
