# Puts the sources of one gpucc_add_kernels() into compile_commands.json.
#
# CMake lists only what its own languages compile. So each source goes into a target that is never
# built, with the flags that -MJ gives for an empty file of its kind. This folder keeps that, and the
# project's own flags, apart from the caller's targets.

set(language C)
if(NOT CMAKE_C_COMPILER_LOADED)
  set(language CXX)
endif()
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
foreach(setting FLAGS FLAGS_${type})
  set(CMAKE_${language}_${setting} "")
endforeach()
foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
  set_property(DIRECTORY PROPERTY ${property} "")
endforeach()

get_target_property(gpucc gpucc::gpucc IMPORTED_LOCATION)
list(FILTER SOURCES INCLUDE REGEX "\\.(cl|clcpp|hip|cu)$")
foreach(source IN LISTS SOURCES)
  cmake_path(GET source EXTENSION LAST_ONLY kind)
  file(TOUCH "${CMAKE_CURRENT_BINARY_DIR}/empty${kind}")
  execute_process(COMMAND "${gpucc}" ${flags} -E empty${kind} -o empty.i -MJ entry.json
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" RESULT_VARIABLE failed ERROR_QUIET)
  # The build will say what is wrong with the flags.
  if(failed)
    return()
  endif()
  file(READ "${CMAKE_CURRENT_BINARY_DIR}/entry.json" entry)
  string(REGEX REPLACE ",\n$" "" entry "${entry}")
  string(JSON count LENGTH "${entry}" arguments)
  math(EXPR last "${count} - 1")
  set(options "")
  foreach(index RANGE 1 ${last})
    string(JSON word GET "${entry}" arguments ${index})
    if(NOT word MATCHES "^(-E|-o|empty\\.[a-z]+)$")
      list(APPEND options "${word}")
    endif()
  endforeach()
  set_source_files_properties("${source}" PROPERTIES LANGUAGE ${language} COMPILE_OPTIONS "${options}")
endforeach()

if(SOURCES)
  add_library(${name}-for-editors OBJECT EXCLUDE_FROM_ALL ${SOURCES})
  set_target_properties(${name}-for-editors PROPERTIES
    LINK_LIBRARIES "" UNITY_BUILD OFF CXX_SCAN_FOR_MODULES OFF)
  set_property(TARGET ${name}-for-editors PROPERTY ${language}_STANDARD)
endif()
