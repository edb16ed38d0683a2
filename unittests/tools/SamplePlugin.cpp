// A Clang plugin and a pass plugin that each name the functions they see.

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Decl.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/PassPlugin.h"

namespace {

struct Consumer : clang::ASTConsumer {
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    for (const clang::Decl *D : Group)
      if (const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(D))
        llvm::errs() << "the sample plugin sees " << Function->getName()
                     << '\n';
    return true;
  }
};

struct Action : clang::PluginASTAction {
  ActionType getActionType() override { return AddAfterMainAction; }
  bool ParseArgs(const clang::CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &, llvm::StringRef) override {
    return std::make_unique<Consumer>();
  }
};
const clang::FrontendPluginRegistry::Add<Action> Entry("sample",
                                                       "names functions");

struct Pass : llvm::PassInfoMixin<Pass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &) {
    for (const llvm::Function &F : M)
      llvm::errs() << "the sample pass sees " << F.getName() << '\n';
    return llvm::PreservedAnalyses::all();
  }
};

} // namespace

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "sample", "1",
          [](llvm::PassBuilder &Builder) {
            Builder.registerPipelineStartEPCallback(
                [](llvm::ModulePassManager &Passes, llvm::OptimizationLevel) {
                  Passes.addPass(Pass());
                });
          }};
}
