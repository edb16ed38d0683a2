# gpucc_add_kernels(<name> SOURCES <file>... [OPTIONS <flag>...] [INCLUDE_DIRECTORIES <folder>...]
#                   [DEFINITIONS <macro>...] [OUTPUT <file>] [EMBED <target>])
#
# Compiles and links the sources to one module. docs/install.md has the details.

cmake_policy(VERSION 3.20)

function(gpucc_add_kernels name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "OUTPUT;EMBED"
    "SOURCES;OPTIONS;INCLUDE_DIRECTORIES;DEFINITIONS")
  if(ARG_UNPARSED_ARGUMENTS OR NOT ARG_SOURCES)
    message(FATAL_ERROR "usage: gpucc_add_kernels(<name> SOURCES <file>... [OPTIONS <flag>...] "
      "[INCLUDE_DIRECTORIES <folder>...] [DEFINITIONS <macro>...] [OUTPUT <file>] [EMBED <target>])")
  endif()
  if(NOT ARG_OUTPUT)
    set(ARG_OUTPUT ${name}.spv)
    if(ARG_OPTIONS MATCHES "(--offload-arch|-mcpu)=gfx")
      set(ARG_OUTPUT ${name}.hsaco)
    endif()
  endif()
  cmake_path(ABSOLUTE_PATH ARG_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
    OUTPUT_VARIABLE module)
  cmake_path(GET module PARENT_PATH folder)
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${name}.gpucc")
  file(MAKE_DIRECTORY "${folder}" "${generated}")

  foreach(list SOURCES INCLUDE_DIRECTORIES)
    set(${list} "")
    foreach(path IN LISTS ARG_${list})
      cmake_path(ABSOLUTE_PATH path)
      list(APPEND ${list} "${path}")
    endforeach()
  endforeach()
  list(TRANSFORM INCLUDE_DIRECTORIES PREPEND -I)
  list(TRANSFORM ARG_DEFINITIONS PREPEND -D)
  set(flags ${ARG_OPTIONS} ${INCLUDE_DIRECTORIES} ${ARG_DEFINITIONS})
  if(SOURCES MATCHES "\\.(hip|cu)(;|$)")
    list(APPEND flags --cuda-device-only)
  endif()

  if(CMAKE_EXPORT_COMPILE_COMMANDS AND (CMAKE_C_COMPILER_LOADED OR CMAKE_CXX_COMPILER_LOADED))
    add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/editors" "${generated}/editors" EXCLUDE_FROM_ALL)
  endif()
  add_custom_command(OUTPUT "${module}" DEPENDS ${SOURCES} gpucc::gpucc
    COMMAND gpucc::gpucc ${flags} ${SOURCES} -MD -MP -MF "${generated}/module.d" -o "${module}"
    DEPFILE "${generated}/module.d" COMMENT "Compiling the kernels of ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  set(outputs "${module}")

  if(ARG_EMBED)
    string(MAKE_C_IDENTIFIER ${name} symbol)
    set(header "${generated}/${name}.h")
    set(source "${generated}/${name}.cpp")
    if(CMAKE_C_COMPILER_LOADED)
      set(source "${generated}/${name}.c")
    endif()
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/gpuccEmbed.cmake")
    add_custom_command(OUTPUT "${header}" "${source}" DEPENDS "${module}" "${script}"
      COMMAND ${CMAKE_COMMAND} "-DGPUCC=$<TARGET_FILE:gpucc::gpucc>" "-DMODULE=${module}"
        -DSYMBOL=${symbol}_module "-DHEADER=${header}" "-DSOURCE=${source}" -P "${script}"
      COMMENT "Embedding the kernels of ${name}" VERBATIM)
    list(APPEND outputs "${header}" "${source}")
    set_source_files_properties("${source}" TARGET_DIRECTORY ${ARG_EMBED} PROPERTIES GENERATED ON)
    target_sources(${ARG_EMBED} PRIVATE "${source}")
    target_include_directories(${ARG_EMBED} PUBLIC "$<BUILD_INTERFACE:${generated}>")
  endif()

  add_custom_target(${name} ALL DEPENDS ${outputs})
  set_target_properties(${name} PROPERTIES GPUCC_MODULE "${module}")
  if(ARG_EMBED)
    add_dependencies(${ARG_EMBED} ${name})
  endif()
endfunction()
