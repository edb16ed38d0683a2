// Describes one side of a HIP compile, for comparing it with the other.

#ifndef GPUCC_CODEGEN_SIDES_H
#define GPUCC_CODEGEN_SIDES_H

#include "gpucc/Offload/Agreement.h"

namespace clang {
class ASTContext;
class CodeGenerator;
} // namespace clang

namespace gpucc {

/// The kernels and variables that the device defines, or the host registers.
offload::Side describeSide(clang::CodeGenerator &Generator,
                           const clang::ASTContext &AST);

} // namespace gpucc

#endif
