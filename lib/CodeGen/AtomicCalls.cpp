// C converts any pointer to any other with a warning, also to choose an
// overload. So where an extension's atomics are missing, a call of one would
// quietly work on an int: half of a long, or the bits of a float.

#include "AtomicCalls.h"
#include "gpucc/CodeGen/InterfaceBuilder.h"
#include "gpucc/CodeGen/Warnings.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace gpucc {

static void checkCall(const CallExpr &Call, const ASTContext &AST) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !Callee->getIdentifier() || !Call.getNumArgs() ||
      !Callee->getName().starts_with("atom") || Callee->isDefined())
    return;
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Call.getArg(0));
  if (!Cast || !Cast->getType()->isPointerType() ||
      !Cast->getSubExpr()->getType()->isPointerType())
    return;
  QualType Given = Cast->getSubExpr()->getType()->getPointeeType();
  QualType Has = Given.getAtomicUnqualifiedType();
  QualType Takes = Cast->getType()->getPointeeType().getAtomicUnqualifiedType();
  if (!Has->isArithmeticType() || !Takes->isArithmeticType())
    return;

  bool IsWrong = Given->isAtomicType()
                     ? Has->isFloatingType() != Takes->isFloatingType() ||
                           AST.getTypeSize(Has) != AST.getTypeSize(Takes)
                     : Callee->getName().starts_with("atom_") &&
                           AST.getTypeSize(Has) > AST.getTypeSize(Takes);
  if (IsWrong)
    report(AST.getDiagnostics(), DiagnosticsEngine::Error, Call.getBeginLoc(),
           "this target has no '" + Callee->getName() + "' for '" +
               spelling(Has, AST) + "'");
}

void checkAtomicCalls(const FunctionDecl &Function) {
  SmallVector<const Stmt *, 64> Left = {Function.getBody()};
  while (!Left.empty()) {
    const Stmt *S = Left.pop_back_val();
    if (!S)
      continue;
    if (const auto *Call = dyn_cast<CallExpr>(S))
      checkCall(*Call, Function.getASTContext());
    if (const auto *Block = dyn_cast<BlockExpr>(S))
      Left.push_back(Block->getBody());
    size_t Before = Left.size();
    llvm::append_range(Left, S->children());
    std::reverse(Left.begin() + Before, Left.end());
  }
}

} // namespace gpucc
