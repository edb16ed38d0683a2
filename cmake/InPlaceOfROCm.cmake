# lib/gpucc/rocm has ROCm's layout, for the builds that a user points to it. All its links are
# relative, so the build folder's copy is what gets installed.

set(folder ${PROJECT_BINARY_DIR}/lib/gpucc/rocm)
set(up ../../../..)
file(MAKE_DIRECTORY ${folder}/bin ${folder}/lib/cmake)
file(CREATE_LINK ${up}/bin/gpucc ${folder}/bin/hipcc SYMBOLIC)
file(CREATE_LINK ../../../share/gpucc/include ${folder}/include SYMBOLIC)
foreach(name amdhip64 hiprtc gpucc-hip)
  file(CREATE_LINK ${up}/lib/libgpucc-hip.so ${folder}/lib/lib${name}.so SYMBOLIC)
endforeach()
foreach(script hipconfig rocm_agent_enumerator)
  configure_file(cmake/rocm/${script}.sh ${folder}/bin/${script} @ONLY)
endforeach()

foreach(name hip hip-lang hiprtc)
  set(package ${folder}/lib/cmake/${name})
  configure_file(cmake/rocm/${name}-config.cmake ${package}/${name}-config.cmake @ONLY)
  write_basic_package_version_file(${package}/${name}-config-version.cmake
    VERSION ${GPUCC_HIP_VERSION} COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
endforeach()

# With these, gpucc's own prefix will do in CMAKE_PREFIX_PATH.
set(beside ${PROJECT_BINARY_DIR}/lib/cmake/hip-gpucc)
foreach(file config config-version)
  configure_file(cmake/rocm/beside-${file}.cmake ${beside}/hip-${file}.cmake COPYONLY)
endforeach()

install(DIRECTORY ${folder} DESTINATION lib/gpucc USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${beside} DESTINATION lib/cmake)
