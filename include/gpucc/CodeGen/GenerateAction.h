// The driver's front-end action: from source to unoptimised IR, with gpucc's
// ABI, and to the kernel interface.

#ifndef GPUCC_CODEGEN_GENERATEACTION_H
#define GPUCC_CODEGEN_GENERATEACTION_H

#include "gpucc/CodeGen/ABIHook.h"
#include "gpucc/CodeGen/Warnings.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/IR/Module.h"

namespace gpucc {

class GenerateAction : public clang::ASTFrontendAction {
public:
  GenerateAction(llvm::LLVMContext &Context, ABIMode Mode,
                 const WarningPolicy &Warnings)
      : Context(Context), Mode(Mode), Warnings(Warnings) {}

  /// If set, sees the finished module while its AST is still there.
  std::function<void(clang::CodeGenerator &, const clang::ASTContext &)>
      Inspect;

  /// Null if there were errors.
  std::unique_ptr<llvm::Module> Module;
  KernelInterface Interface;

private:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Compiler,
                    llvm::StringRef File) override;

  llvm::LLVMContext &Context;
  ABIMode Mode;
  WarningPolicy Warnings;
  std::unique_ptr<ABIHook> Hook;
};

} // namespace gpucc

#endif
