# The install component "gpucc": all that this project makes. Nothing in it has an absolute path.

set(package ${PROJECT_BINARY_DIR}/lib/cmake/gpucc)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${package}/gpuccConfigVersion.cmake COMPATIBILITY SameMinorVersion)
foreach(file gpuccConfig gpuccKernels gpuccEmbed)
  configure_file(cmake/package/${file}.cmake ${package} COPYONLY)
endforeach()
configure_file(cmake/package/editors/CMakeLists.txt ${package}/editors/CMakeLists.txt COPYONLY)
# With these, the build folder is a package too.
set(public API Interface)
foreach(library IN LISTS public)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/gpucc/${library}
    ${PROJECT_BINARY_DIR}/include/gpucc/${library} SYMBOLIC)
endforeach()

set(manual share/man/man1/gpucc.1)
set(completion share/bash-completion/completions/gpucc)
add_custom_command(OUTPUT ${manual} ${completion} DEPENDS gpucc cmake/generate_manual.py VERBATIM
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/cmake/generate_manual.py
    $<TARGET_FILE:gpucc> ${manual} ${completion})
add_custom_target(gpucc-manual DEPENDS ${manual} ${completion})

set(products gpucc gpucc-shared gpucc-plugin gpucc-hip gpucc-api)
add_custom_target(gpucc-products ALL)
add_dependencies(gpucc-products ${products} gpucc-manual)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME gpucc)
# For the build folder, CMake would leave an empty entry, which stands for the current folder.
set_target_properties(${products} PROPERTIES BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH "$ORIGIN/../lib/gpucc/lib;$ORIGIN/../lib")
# It may be opened through its link in lib/gpucc/rocm/lib.
set_property(TARGET gpucc-hip APPEND PROPERTY INSTALL_RPATH "$ORIGIN/../../lib")
install(TARGETS ${products} RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(TARGETS gpucc-driver-leaks ARCHIVE DESTINATION lib)
list(TRANSFORM public PREPEND include/gpucc/)
install(DIRECTORY ${public} DESTINATION include/gpucc)
install(DIRECTORY runtime/include profiles ${PROJECT_BINARY_DIR}/share/gpucc/devicelib
  DESTINATION share/gpucc)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/man ${PROJECT_BINARY_DIR}/share/bash-completion
  DESTINATION share)
install(DIRECTORY ${package} DESTINATION lib/cmake)
install(FILES LICENSE README.md DESTINATION share/doc/gpucc)
install(DIRECTORY docs examples DESTINATION share/doc/gpucc)
install(FILES profiles/README.md DESTINATION share/doc/gpucc/profiles)
