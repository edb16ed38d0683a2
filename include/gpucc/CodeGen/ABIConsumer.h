// The part of a compile that the driver and the plugin share: it installs the
// ABI hook, and warns about signatures.

#ifndef GPUCC_CODEGEN_ABICONSUMER_H
#define GPUCC_CODEGEN_ABICONSUMER_H

#include "gpucc/CodeGen/ABIHook.h"
#include "gpucc/CodeGen/Warnings.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/SetVector.h"

namespace gpucc {

/// Has to come before the code generator in the list of consumers.
class ABIConsumer : public clang::SemaConsumer {
public:
  /// \p Hook gets the hook, and has to outlive all consumers.
  ABIConsumer(ABIMode Mode, const WarningPolicy &Warnings,
              std::unique_ptr<ABIHook> &Hook)
      : Mode(Mode), Warnings(Warnings), Hook(Hook) {}

  void InitializeSema(clang::Sema &S) override;
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  void HandleInlineFunctionDefinition(clang::FunctionDecl *Function) override;
  void HandleTranslationUnit(clang::ASTContext &AST) override;

  /// Null if the hook is not installed.
  const ABIInfo *abi() const { return Hook ? &Hook->abi() : nullptr; }
  /// The first declaration of each function, in source order.
  llvm::ArrayRef<clang::FunctionDecl *> functions() const {
    return Functions.getArrayRef();
  }
  /// Call this when all code has been generated.
  void warnAboutVariadicCalls();

protected:
  /// Returns null if no code is generated.
  virtual clang::CodeGenerator *generator(clang::Sema &S) = 0;

private:
  void collect(clang::Decl *D);

  ABIMode Mode;
  WarningPolicy Warnings;
  std::unique_ptr<ABIHook> &Hook;
  llvm::SetVector<clang::FunctionDecl *> Functions;
};

/// For a generator that the caller has made.
class ABIConsumerFor final : public ABIConsumer {
public:
  ABIConsumerFor(clang::CodeGenerator &Generator, ABIMode Mode,
                 const WarningPolicy &Warnings, std::unique_ptr<ABIHook> &Hook)
      : ABIConsumer(Mode, Warnings, Hook), Generator(Generator) {}

private:
  clang::CodeGenerator *generator(clang::Sema &) override { return &Generator; }

  clang::CodeGenerator &Generator;
};

} // namespace gpucc

#endif
