#include "Cooperation.h"
#include "gpucc/Builtins/Catalogue.h"
#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/Synchronization.h"

using namespace llvm;

namespace gpucc {

/// Only what the body, if there is one, does not show.
Cooperation::Effect Cooperation::effectOf(const Function &F) {
  Effect OfGroup =
      F.getReturnType()->isVoidTy() ? Effect::Synchronizes : Effect::Exchanges;
  if (F.isIntrinsic())
    return F.isConvergent() ? OfGroup : Effect::None;
  // AMD's library defines the group functions, by way of local memory.
  if (!F.isDeclaration())
    return F.getName().contains("_group_broadcast") ? OfGroup : Effect::None;
  if (F.doesNotAccessMemory())
    return Effect::None;

  std::optional<Builtin> Known =
      findBuiltin(F.getName(), F.arg_size() - F.hasStructRetAttr());
  // One of HIP's primitives, or a function of another file.
  if (!Known)
    return OfGroup;
  switch (Known->Group) {
  case BuiltinGroup::Direct:
  case BuiltinGroup::Group:
  case BuiltinGroup::IntelGroup:
  case BuiltinGroup::NonUniformGroup:
  case BuiltinGroup::UniformGroup:
    return OfGroup;
  case BuiltinGroup::AsyncCopy:
  case BuiltinGroup::Atomic:
  case BuiltinGroup::AtomicFlag:
  case BuiltinGroup::AtomicFloat:
  case BuiltinGroup::Barrier:
  case BuiltinGroup::CooperativeMatrix:
    return Effect::Synchronizes;
  default:
    return Effect::None;
  }
}

Cooperation::Cooperation(const Module &M) {
  for (const Function &F : M)
    if (Effect E = F.use_empty() ? Effect::None : effectOf(F);
        E != Effect::None)
      Effects[&F] = E;
}

bool Cooperation::synchronizes(const Instruction &I) const {
  if (isa<CallInst>(I))
    return !calleeOf(I) || Effects.contains(calleeOf(I));
  return isa<FenceInst>(I) ||
         (I.isAtomic() && isStrongerThanMonotonic(orderOf(I)));
}

bool Cooperation::exchanges(const Instruction &I) const {
  return Effects.lookup(calleeOf(I)) == Effect::Exchanges;
}

} // namespace gpucc
