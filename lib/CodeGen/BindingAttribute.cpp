#include "BindingAttribute.h"
#include "gpucc/CodeGen/ClangVersion.h"
#include "gpucc/CodeGen/Warnings.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include <map>

using namespace clang;

namespace gpucc {

/// Clang cannot learn a new kind of attribute, so this one is kept as a type
/// annotation, which unlike a declaration's leaves no trace in the code.
static constexpr llvm::StringLiteral Annotation = "gpucc.binding";

static void error(const Decl &At, const Twine &Message) {
  report(At.getASTContext().getDiagnostics(), DiagnosticsEngine::Error,
         At.getLocation(), Message);
}

namespace {

struct BindingAttribute final : ParsedAttrInfo {
  BindingAttribute() {
    NumArgs = 2;
    static constexpr Spelling All[] = {{ParsedAttr::AS_GNU, "vk_descriptor"}};
    Spellings = All;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Written) const override {
    if (!isa<ParmVarDecl>(D)) {
      error(*D, "only an argument of a kernel can have a binding");
      return AttributeNotApplied;
    }
    SmallVector<Expr *, 2> Numbers;
    for (unsigned I = 0; I < Written.getNumArgs(); ++I) {
      Expr *Number = Written.isArgExpr(I) ? Written.getArgAsExpr(I) : nullptr;
      std::optional<llvm::APSInt> Value;
      if (Number && !Number->isValueDependent())
        Value = Number->getIntegerConstantExpr(S.Context);
      if (!Value || Value->isNegative() || Value->getActiveBits() > 31) {
        error(*D, "a set and a binding are integer constants from 0 to " +
                      Twine(INT32_MAX));
        return AttributeNotApplied;
      }
      Numbers.push_back(Number);
    }
    D->addAttr(AnnotateTypeAttr::Create(S.Context, Annotation, Numbers.data(),
                                        Numbers.size(), Written.getRange()));
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<BindingAttribute>
    Registration("vk_descriptor", "the descriptor of a kernel's argument");

} // namespace

/// In all the declarations of a function.
static SmallVector<DescriptorSlot, 1> slotsOf(const FunctionDecl &Function,
                                              unsigned Index) {
  SmallVector<DescriptorSlot, 1> Slots;
  for (const FunctionDecl *Declaration : Function.redecls()) {
    if (Index >= Declaration->getNumParams())
      continue;
    for (const auto *A :
         Declaration->getParamDecl(Index)->specific_attrs<AnnotateTypeAttr>()) {
      auto Number = [&](unsigned I) -> uint32_t {
        return A->args_begin()[I]
            ->EvaluateKnownConstInt(Function.getASTContext())
            .getZExtValue();
      };
      if (A->getAnnotation() == Annotation)
        Slots.push_back({Number(0), Number(1)});
    }
  }
  return Slots;
}

std::optional<DescriptorSlot> requestedSlot(const FunctionDecl &Kernel,
                                            unsigned Index) {
  SmallVector<DescriptorSlot, 1> Slots = slotsOf(Kernel, Index);
  return Slots.empty() ? std::nullopt : std::optional(Slots[0]);
}

void checkBindings(const FunctionDecl &Function) {
  auto Named = [](const ParmVarDecl *P) {
    return "argument '" + P->getNameAsString() + "'";
  };
  std::map<DescriptorSlot, const ParmVarDecl *> Taken;
  SmallVector<const ParmVarDecl *> Without;
  const ParmVarDecl *FirstWith = nullptr;
  for (auto [Index, P] : llvm::enumerate(Function.parameters())) {
    SmallVector<DescriptorSlot, 1> Slots = slotsOf(Function, Index);
    // Local memory has no descriptor.
    if (P->getType()->isPointerType() &&
        P->getType()->getPointeeType().getAddressSpace() ==
            LangAS::opencl_local)
      continue;
    if (Slots.empty()) {
      Without.push_back(P);
      continue;
    }
    FirstWith = FirstWith ? FirstWith : P;
    if (!Function.hasAttr<this_clang::KernelAttr>())
      error(*P, "only an argument of a kernel can have a binding");
    else if (*llvm::min_element(Slots) < *llvm::max_element(Slots))
      error(*P, Named(P) + " has two different bindings");
    else if (auto [Other, IsNew] = Taken.emplace(Slots[0], P); !IsNew)
      error(*P, Named(P) + " is at " + Slots[0].describe() + ", and so is " +
                    Named(Other->second));
  }
  if (!Taken.empty())
    for (const ParmVarDecl *P : Without)
      error(*P,
            Named(P) + " has no binding, and " + Named(FirstWith) +
                " has; give one to all of a kernel's arguments, or to none");
}

} // namespace gpucc
