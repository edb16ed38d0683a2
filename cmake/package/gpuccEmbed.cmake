# A script for gpucc_add_kernels(): writes MODULE as the array SYMBOL to SOURCE, and its
# declaration and the kernels' argument types to HEADER.

execute_process(COMMAND "${GPUCC}" abi "${MODULE}" --format=header OUTPUT_VARIABLE types
  COMMAND_ERROR_IS_FATAL ANY)
set(declarations "#ifdef __cplusplus
extern \"C\" {
#endif
extern const unsigned char ${SYMBOL}[];
extern const size_t ${SYMBOL}_size;
#ifdef __cplusplus
}
#endif
")
file(READ "${MODULE}" bytes HEX)
string(REPEAT . 32 line)
string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")

file(WRITE "${HEADER}" "${types}\n${declarations}")
file(WRITE "${SOURCE}" "#include <stddef.h>
${declarations}
__attribute__((aligned(8))) const unsigned char ${SYMBOL}[] = {
${bytes}};
const size_t ${SYMBOL}_size = sizeof ${SYMBOL};
")
