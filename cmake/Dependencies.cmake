# Finds what gpucc is built from. environment.yml lists the matching packages.

set(CMAKE_DISABLE_FIND_PACKAGE_LibXml2 ON)
find_package(LLVM 19.1 REQUIRED CONFIG)
# A build that names only LLVM_DIR finds the rest in the same prefix.
list(APPEND CMAKE_PREFIX_PATH ${LLVM_INSTALL_PREFIX})

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_package(SPIRV-Tools REQUIRED CONFIG)
find_package(nlohmann_json 3.11 REQUIRED CONFIG)
find_path(GPUCC_SPIRV_HEADERS spirv/unified1/spirv.core.grammar.json REQUIRED)
find_path(GPUCC_OPENCL_HEADERS CL/cl.h REQUIRED)
find_program(GPUCC_TRANSLATOR llvm-spirv-${LLVM_VERSION_MAJOR} REQUIRED)
find_path(GPUCC_DEVICE_LIBRARIES ocml.bc PATH_SUFFIXES lib/amdgcn/bitcode amdgcn/bitcode
  HINTS ${CMAKE_PREFIX_PATH} REQUIRED)
find_path(GPUCC_CLANG_RESOURCES include/opencl-c-base.h
  HINTS ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR} NO_DEFAULT_PATH REQUIRED)

add_library(gpucc-llvm-headers INTERFACE)
target_include_directories(gpucc-llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(gpucc-llvm-headers INTERFACE -fno-exceptions
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)

# The imported targets of Clang and lld pull in the shared LLVM, whose loading takes longer than
# a small compile. So the archives are named as files.
function(gpucc_archives variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/lib\\1.a")
  set(${variable} ${ARGN} PARENT_SCOPE)
endfunction()
gpucc_archives(lld_archives lldELF lldCommon)
gpucc_archives(clang_archives clangCodeGen clangFrontend clangDriver clangParse clangSerialization
  clangSema clangAPINotes clangAnalysis clangASTMatchers clangEdit clangAST clangLex clangSupport
  clangBasic)
llvm_map_components_to_libnames(llvm_archives amdgpuasmparser amdgpucodegen coverage debuginfodwarf
  frontenddriver frontendhlsl frontendopenmp irreader linker lto option passes windowsdriver
  ${LLVM_NATIVE_ARCH}AsmParser ${LLVM_NATIVE_ARCH}CodeGen)
set(GPUCC_STATIC_LLVM ${clang_archives} ${lld_archives} ${llvm_archives})

find_library(GPUCC_CLANG_SHARED
  NAMES libclang-cpp.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR} clang-cpp
  HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)
set(GPUCC_SHARED_LLVM ${lld_archives} ${GPUCC_CLANG_SHARED} LLVM
  $<TARGET_NAME_IF_EXISTS:ZLIB::ZLIB> $<TARGET_NAME_IF_EXISTS:zstd::libzstd_shared>)
