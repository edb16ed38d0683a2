// Computes the kernel interface from the AST and the classifier's answers.

#ifndef GPUCC_CODEGEN_INTERFACEBUILDER_H
#define GPUCC_CODEGEN_INTERFACEBUILDER_H

#include "gpucc/CodeGen/ABIInfo.h"

namespace clang {
class CodeGenerator;
class CodeGenOptions;
} // namespace clang

namespace gpucc {

/// Describes the user's functions that \p Generator has emitted or called.
KernelInterface buildInterface(clang::CodeGenerator &Generator,
                               const ABIInfo &ABI,
                               const clang::CodeGenOptions &Code);

/// The offset of each argument among the bytes that the host sends, and then
/// their total size.
llvm::SmallVector<uint64_t> kernelArgumentOffsets(const TypeContext &Types,
                                                  const Signature &S,
                                                  const Lowering &L);

/// A type as the source would write it, with no file name in it.
std::string spelling(clang::QualType T, const clang::ASTContext &AST);

} // namespace gpucc

#endif
