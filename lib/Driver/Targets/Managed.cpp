#include "Managed.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclGroup.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/IR/Instructions.h"

using namespace clang;

namespace gpucc {
namespace {

/// Clang would put the address into constants. It knows better of a variable
/// that is imported from a DLL, so it is told that for a while.
struct ManagedIsNoConstant final : ASTConsumer {
  static void mark(Decl &D) {
    // An imported variable that is inline would not be defined.
    if (const auto *Variable = dyn_cast<VarDecl>(&D);
        Variable && D.hasAttr<HIPManagedAttr>() && !Variable->isInline() &&
        !isa<VarTemplateSpecializationDecl>(D))
      D.addAttr(DLLImportAttr::CreateImplicit(D.getASTContext()));
    else if (isa<NamespaceDecl, LinkageSpecDecl>(D))
      for (Decl *Inner : cast<DeclContext>(D).noload_decls())
        mark(*Inner);
  }
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      mark(*D);
    return true;
  }
};

} // namespace

std::unique_ptr<ASTConsumer> markManagedVariables() {
  return std::make_unique<ManagedIsNoConstant>();
}

void repairManagedVariables(llvm::Module &M) {
  for (llvm::GlobalVariable &Variable : M.globals())
    Variable.setDLLStorageClass(llvm::GlobalValue::DefaultStorageClass);
  // Clang loads the address just before each use, even if that is a phi, before
  // which nothing may stand.
  for (llvm::Function &F : M)
    for (llvm::BasicBlock &Block : F) {
      auto IsPhi = [](llvm::Instruction &I) { return isa<llvm::PHINode>(I); };
      auto Last = llvm::find_if(llvm::reverse(Block), IsPhi);
      if (Last == Block.rend())
        continue;
      auto Start = F.front().getFirstInsertionPt();
      for (llvm::Instruction &I : llvm::make_early_inc_range(
               llvm::make_range(Block.begin(), Last->getIterator())))
        if (!IsPhi(I))
          I.moveBefore(F.front(), Start);
    }
}

} // namespace gpucc
