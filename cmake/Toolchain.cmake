# What gpucc needs of its toolchain when it runs, gathered in lib/gpucc.
#
# The build folder has links. The install component "toolchain" has copies, so that the installed
# tree stands alone. A packager leaves that component out, and makes links to other packages.

set(folder ${PROJECT_BINARY_DIR}/lib/gpucc)
file(MAKE_DIRECTORY ${folder}/bin ${folder}/clang)
file(CREATE_LINK ${GPUCC_TRANSLATOR} ${folder}/bin/llvm-spirv SYMBOLIC)
file(CREATE_LINK ${GPUCC_CLANG_RESOURCES}/include ${folder}/clang/include SYMBOLIC)
file(CREATE_LINK ${GPUCC_DEVICE_LIBRARIES} ${folder}/amdgcn SYMBOLIC)
file(CREATE_LINK ${LLVM_LIBRARY_DIR} ${folder}/lib SYMBOLIC)
# Of the sanitizers' libraries, only AddressSanitizer's are installed. The toolchain's drivers are not.
file(CREATE_LINK ${GPUCC_CLANG_RESOURCES}/lib ${folder}/clang/lib SYMBOLIC)
file(CREATE_LINK ${GPUCC_CLANG_RESOURCES}/share ${folder}/clang/share SYMBOLIC)
file(CREATE_LINK ${LLVM_INSTALL_PREFIX}/etc/OpenCL/vendors ${folder}/vendors SYMBOLIC)
if(GPUCC_VULKAN_PREFIX)
  file(CREATE_LINK ${GPUCC_VULKAN_PREFIX} ${folder}/vulkan SYMBOLIC)
endif()

file(REAL_PATH ${GPUCC_TRANSLATOR} translator)
install(PROGRAMS ${translator} RENAME llvm-spirv DESTINATION lib/gpucc/bin COMPONENT toolchain)
install(DIRECTORY ${GPUCC_CLANG_RESOURCES}/include DESTINATION lib/gpucc/clang COMPONENT toolchain)
install(DIRECTORY ${GPUCC_CLANG_RESOURCES}/lib DESTINATION lib/gpucc/clang COMPONENT toolchain
  OPTIONAL FILES_MATCHING REGEX "/libclang_rt\\.asan[^/]*\\.(a|syms)$")
install(DIRECTORY ${GPUCC_DEVICE_LIBRARIES}/ DESTINATION lib/gpucc/amdgcn COMPONENT toolchain)

# The shared libraries that come from the toolchain, and not from the system.
find_library(GPUCC_OPENCL_LOADER libOpenCL.so.1 PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
string(CONFIGURE [[
  file(GET_RUNTIME_DEPENDENCIES
    EXECUTABLES "$<TARGET_FILE:gpucc>" "$<TARGET_FILE:gpucc-shared>" "@translator@"
    RESOLVED_DEPENDENCIES_VAR needed CONFLICTING_DEPENDENCIES_PREFIX ignored
    PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread))\\.so"
    POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/")
  foreach(library IN LISTS needed ITEMS "@GPUCC_OPENCL_LOADER@")
    if(library)
      file(REAL_PATH "${library}" contents)
      cmake_path(GET library FILENAME name)
      file(INSTALL "${contents}" RENAME "${name}" TYPE PROGRAM
        DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/gpucc/lib")
    endif()
  endforeach()
  # A program that is linked with ours has to be linked with this C++ library too.
  set(folder "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/gpucc/lib")
  if(EXISTS "${folder}/libstdc++.so.6")
    file(CREATE_LINK libstdc++.so.6 "${folder}/libstdc++.so" SYMBOLIC)
  endif()
]] script @ONLY)
install(CODE "${script}" COMPONENT toolchain)
