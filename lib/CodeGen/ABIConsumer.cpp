#include "gpucc/CodeGen/ABIConsumer.h"
#include "SignatureChecks.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace gpucc {

void ABIConsumer::InitializeSema(Sema &S) {
  CodeGenerator *Generator = generator(S);
  if (!Generator)
    return;
  if (llvm::Error E =
          ABIHook::install(*Generator, S.getASTContext(), Mode).moveInto(Hook))
    report(S.getDiagnostics(), DiagnosticsEngine::Fatal, {},
           toString(std::move(E)));
}

void ABIConsumer::collect(Decl *D) {
  if (auto *Function = dyn_cast<FunctionDecl>(D))
    Functions.insert(Function->getFirstDecl());
  else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D))
    for (Decl *Inner : cast<DeclContext>(D)->decls())
      collect(Inner);
}

bool ABIConsumer::HandleTopLevelDecl(DeclGroupRef Group) {
  for (Decl *D : Group)
    collect(D);
  return true;
}

void ABIConsumer::HandleInlineFunctionDefinition(FunctionDecl *Function) {
  collect(Function);
}

void ABIConsumer::HandleTranslationUnit(ASTContext &AST) {
  if (!Hook || AST.getDiagnostics().hasUncompilableErrorOccurred())
    return;
  // A check may read more functions from a precompiled header.
  for (size_t I = 0; I != Functions.size(); ++I)
    checkSignature(*Functions[I], Hook->abi(), Warnings);
}

void ABIConsumer::warnAboutVariadicCalls() {
  if (Hook)
    for (QualType T : Hook->lossyVariadicTypes())
      warnAboutVariadicType(T, Hook->abi(), Warnings);
}

} // namespace gpucc
