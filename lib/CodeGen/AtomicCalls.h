#ifndef GPUCC_LIB_CODEGEN_ATOMICCALLS_H
#define GPUCC_LIB_CODEGEN_ATOMICCALLS_H

namespace clang {
class FunctionDecl;
}

namespace gpucc {

/// Reports each atomic built-in that \p Function calls on a type for which the
/// target has no overload.
void checkAtomicCalls(const clang::FunctionDecl &Function);

} // namespace gpucc

#endif
