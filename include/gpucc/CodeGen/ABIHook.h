// Makes a packaged Clang generate IR with gpucc's ABIInfo.

#ifndef GPUCC_CODEGEN_ABIHOOK_H
#define GPUCC_CODEGEN_ABIHOOK_H

#include "gpucc/CodeGen/ABIInfo.h"
#include "llvm/Support/Error.h"

namespace clang {
class ASTConsumer;
class CodeGenerator;
} // namespace clang

namespace gpucc {

class ABIHook {
public:
  /// Call this after \p Generator is initialised and before it sees a
  /// declaration. The hook has to live until the generator is destroyed. Fails
  /// unless Clang is proven to use the classifier.
  static llvm::Expected<std::unique_ptr<ABIHook>>
  install(clang::CodeGenerator &Generator, clang::ASTContext &AST,
          ABIMode Mode);
  virtual ~ABIHook() = default;

  virtual const ABIInfo &abi() const = 0;
  /// The types that have lost bytes as variadic arguments. No declaration
  /// shows those.
  virtual llvm::ArrayRef<clang::QualType> lossyVariadicTypes() const = 0;
};

/// A message, unless the Clang in this process is one whose insides the hook
/// knows. Uses nothing of LLVM, and so is safe in any version.
std::string unsupportedClang();

/// For a plugin: the generator among the consumers that Clang has set up, or
/// null if this compile generates no code.
clang::CodeGenerator *findCodeGenerator(clang::ASTConsumer &Consumer);

} // namespace gpucc

#endif
