#include "gpucc/CodeGen/GenerateAction.h"
#include "AtomicCalls.h"
#include "AtomicScopes.h"
#include "gpucc/CodeGen/ABIConsumer.h"
#include "gpucc/CodeGen/InterfaceBuilder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"

using namespace clang;

namespace gpucc {
namespace {

/// Runs the ABI consumer and Clang's code generator, and takes their results.
class Pipeline final : public MultiplexConsumer {
public:
  Pipeline(std::vector<std::unique_ptr<ASTConsumer>> Both,
           GenerateAction &Action, ABIConsumer &ABI, CodeGenerator &Generator)
      : MultiplexConsumer(std::move(Both)), Action(Action), ABI(ABI),
        Generator(Generator) {}

  void HandleTranslationUnit(ASTContext &AST) override;

private:
  GenerateAction &Action;
  ABIConsumer &ABI;
  CodeGenerator &Generator;
};

} // namespace

void Pipeline::HandleTranslationUnit(ASTContext &AST) {
  if (AST.getLangOpts().OpenCL && !AST.getLangOpts().CPlusPlus)
    for (const FunctionDecl *Function : llvm::to_vector(ABI.functions()))
      checkAtomicCalls(*Function);

  // In C, a plain `inline` function promises a definition elsewhere, which no
  // kernel author provides, and Clang emits it only to inline it. A weak one is
  // emitted whenever it is used, and is then made local to this module.
  SmallVector<std::string> Inline;
  if (!AST.getLangOpts().CPlusPlus && !AST.getDiagnostics().hasErrorOccurred())
    for (FunctionDecl *First : llvm::to_vector(ABI.functions()))
      if (FunctionDecl *Function = First->getDefinition();
          Function && Function->isInlined() &&
          AST.GetGVALinkageForFunction(Function) == GVA_AvailableExternally) {
        Function->addAttr(WeakAttr::CreateImplicit(AST));
        if (!Function->hasAttr<OpenCLKernelAttr>())
          Inline.push_back(
              Generator.GetMangledName(GlobalDecl(Function)).str());
      }

  MultiplexConsumer::HandleTranslationUnit(AST);
  ABI.warnAboutVariadicCalls();
  if (AST.getDiagnostics().hasErrorOccurred() || !Generator.GetModule())
    return;

  for (const std::string &Symbol : Inline)
    if (llvm::Function *F = Generator.GetModule()->getFunction(Symbol);
        F && !F->empty())
      F->setLinkage(llvm::GlobalValue::InternalLinkage);
  if (AST.getLangOpts().HIP && AST.getTargetInfo().getTriple().isSPIRV())
    makeUnscopedAtomicsSystemWide(*Generator.GetModule());
  Action.Interface = buildInterface(
      Generator, *ABI.abi(), Action.getCompilerInstance().getCodeGenOpts());
  if (Action.Inspect)
    Action.Inspect(Generator, AST);
  Action.Module.reset(Generator.ReleaseModule());
}

std::unique_ptr<ASTConsumer>
GenerateAction::CreateASTConsumer(CompilerInstance &Compiler, StringRef File) {
  CodeGenerator *Generator = CreateLLVMCodeGen(
      Compiler.getDiagnostics(), File, &Compiler.getVirtualFileSystem(),
      Compiler.getHeaderSearchOpts(), Compiler.getPreprocessorOpts(),
      Compiler.getCodeGenOpts(), Context);
  auto *ABI = new ABIConsumerFor(*Generator, Mode, Warnings, Hook);
  std::vector<std::unique_ptr<ASTConsumer>> Both;
  Both.emplace_back(ABI);
  Both.emplace_back(Generator);
  return std::make_unique<Pipeline>(std::move(Both), *this, *ABI, *Generator);
}

} // namespace gpucc
