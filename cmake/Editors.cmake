# The header that an entry of -MJ includes for OpenCL. Clang's own defines some macros for every
# SPIR-V target, and this takes back each one that the flags name.

file(STRINGS ${GPUCC_CLANG_RESOURCES}/include/opencl-c-base.h macros REGEX "^#define (cl_|__opencl_c_)")
list(TRANSFORM macros REPLACE "#define ([^ ]+).*" "#ifdef __undef_\\1\n#undef \\1\n#endif\n")
list(REMOVE_DUPLICATES macros)
list(JOIN macros "" text)
set(folder ${PROJECT_BINARY_DIR}/share/gpucc/editor)
file(CONFIGURE OUTPUT ${folder}/opencl.h
  CONTENT "#pragma clang system_header\n#include <opencl-c-base.h>\n${text}")
install(DIRECTORY ${folder} DESTINATION share/gpucc COMPONENT gpucc)
