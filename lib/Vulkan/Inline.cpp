// Inlines each function that only makes sense inside one kernel.
//
// A shader cannot pass a pointer or an image to a function, nor know there the
// size of its kernel's work-group. So the functions that stay are those that
// compute values from values, with their own variables and constant tables.
//
// Needs no recursion. Leaves no body that a kernel does not call.

#include "Shader.h"
#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc::vulkan {
namespace {

/// No driver could compile more, and a chain of calls can double at each link.
constexpr unsigned MaxInstructions = 1 << 20;

class Inliner {
public:
  explicit Inliner(Shader &S) : S(S) {}
  void run();

private:
  /// Inlines into \p F, and returns whether it has to be inlined itself.
  bool visit(Function &F);
  bool needsKernel(const Instruction &I) const;

  Shader &S;
  DenseMap<const Function *, bool> Visited;
};

} // namespace

static bool isValueType(const Type *T) {
  return !T->isPointerTy() && !T->isTargetExtTy() &&
         all_of(T->subtypes(), isValueType);
}

static bool namesWritable(const Value *V) {
  if (const auto *Global = dyn_cast<GlobalVariable>(V))
    return !Global->isConstant();
  const auto *Expression = dyn_cast<ConstantExpr>(V);
  return Expression && any_of(Expression->operands(), namesWritable);
}

bool Inliner::needsKernel(const Instruction &I) const {
  if (isa<IntToPtrInst, PtrToIntInst>(I) || I.getType()->isTargetExtTy() ||
      any_of(I.operands(), namesWritable))
    return true;
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  std::optional<Builtin> Known =
      Callee ? findBuiltinFor(*Callee) : std::nullopt;
  return Known &&
         !is_contained({BuiltinGroup::Extended, BuiltinGroup::Select,
                        BuiltinGroup::Relational, BuiltinGroup::DotProduct,
                        BuiltinGroup::Conversion, BuiltinGroup::LoadStore},
                       Known->Group);
}

bool Inliner::visit(Function &F) {
  if (auto Known = Visited.find(&F); Known != Visited.end())
    return Known->second;
  unsigned Size = F.getInstructionCount();
  auto IsWanted = [&](CallInst &Call) {
    if (!visit(*Call.getCalledFunction()) || S.Diags.hasErrors())
      return false;
    Size += Call.getCalledFunction()->getInstructionCount();
    if (Size > MaxInstructions)
      S.Diags.error(Call, "Vulkan needs this call inlined, which makes " +
                              quotedName(F.getName()) + " too large");
    return Size <= MaxInstructions;
  };
  inlineCalls(F, IsWanted, [&](CallInst &Call, StringRef Reason) {
    S.Diags.error(Call,
                  "Vulkan needs this call inlined, which fails: " + Reason);
  });
  bool NeedsKernel =
      isKernel(F) || F.hasFnAttribute(Attribute::AlwaysInline) ||
      !isValueType(F.getFunctionType()) ||
      any_of(instructions(F), [&](Instruction &I) { return needsKernel(I); });
  return Visited[&F] = NeedsKernel;
}

void Inliner::run() {
  for (const Kernel &K : S.Kernels)
    visit(*K.IR);
  if (S.Diags.hasErrors())
    return;
  // A function's address may still be in a block literal that nothing reads.
  for (Function &F : S.IR)
    if (auto Known = Visited.find(&F);
        !F.isDeclaration() && !isKernel(F) &&
        (Known == Visited.end() || Known->second))
      F.deleteBody();
}

PreservedAnalyses InlinePass::run(Module &, ModuleAnalysisManager &) {
  Inliner(S).run();
  return PreservedAnalyses::none();
}

} // namespace gpucc::vulkan
