// One call of a built-in, and the families that lower it. Each family returns
// the call's value, anything for a call without one, or null if Vulkan lacks
// it.

#ifndef GPUCC_LIB_VULKAN_BUILTINS_CALL_H
#define GPUCC_LIB_VULKAN_BUILTINS_CALL_H

#include "../Shader.h"
#include "Library.h"
#include "gpucc/Builtins/Catalogue.h"
#include "gpucc/Transforms/Synchronization.h"
#include "gpucc/Transforms/Utils.h"

namespace gpucc::vulkan {

struct BuiltinCall {
  BuiltinCall(Shader &S, Library &Functions, llvm::CallInst &I,
              const Builtin &Info)
      : S(S), Functions(Functions), I(I), Info(Info), Name(Info.Name),
        Result(I.getType()), B(&I) {
    if (llvm::isa<llvm::FPMathOperator>(I))
      B.setFastMathFlags(I.getFastMathFlags());
  }

  llvm::Value *operator[](unsigned Index) const {
    return I.getArgOperand(Index);
  }
  unsigned size() const { return I.arg_size(); }
  /// Of the argument, its lanes, or what it points to.
  bool isSigned(unsigned Index = 0) const {
    return !(Info.UnsignedArguments >> Index & 1);
  }
  /// The argument if it is there and a constant.
  uint64_t constant(unsigned Index, uint64_t Otherwise) const {
    auto *Known = Index < size()
                      ? llvm::dyn_cast<llvm::ConstantInt>((*this)[Index])
                      : nullptr;
    return Known ? Known->getZExtValue() : Otherwise;
  }
  /// All built-ins that need it have been inlined into one.
  Kernel &kernel() const { return *S.kernelOf(*I.getFunction()); }
  /// Reports an error, and returns a stand-in for the value.
  llvm::Value *fail(const llvm::Twine &Message) {
    S.Diags.error(I, Message);
    return llvm::PoisonValue::get(Result->isVoidTy() ? B.getInt1Ty() : Result);
  }

  Shader &S;
  Library &Functions;
  llvm::CallInst &I;
  const Builtin &Info;
  llvm::StringRef Name;
  llvm::Type *Result;
  llvm::IRBuilder<> B;
};

inline unsigned lanesOf(llvm::Type *T) {
  auto *Vector = llvm::dyn_cast<llvm::FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 1;
}

/// A scalar serves every lane.
inline llvm::Value *laneOf(llvm::IRBuilderBase &B, llvm::Value *V,
                           unsigned Lane) {
  return V->getType()->isVectorTy() ? B.CreateExtractElement(V, Lane) : V;
}

/// Builds a scalar or a vector from its lanes.
inline llvm::Value *
fromLanes(llvm::IRBuilderBase &B, llvm::Type *T,
          llvm::function_ref<llvm::Value *(unsigned)> Lane) {
  return forEachLane(
      B, llvm::PoisonValue::get(T),
      [&](llvm::Value *, unsigned Index) { return Lane(Index); });
}

/// The arguments, with scalars among vectors repeated.
llvm::SmallVector<llvm::Value *, 4> widenedArguments(BuiltinCall &C);

llvm::Value *lowerInteger(BuiltinCall &C);
llvm::Value *lowerDotProduct(BuiltinCall &C);
llvm::Value *lowerFloat(BuiltinCall &C);
llvm::Value *lowerRelational(BuiltinCall &C);
/// select, bitselect, shuffle and shuffle2.
llvm::Value *lowerChoice(BuiltinCall &C);
llvm::Value *lowerConversion(BuiltinCall &C);
llvm::Value *lowerLoadStore(BuiltinCall &C);
llvm::Value *lowerWorkItem(BuiltinCall &C);
llvm::Value *lowerBarrier(BuiltinCall &C);
llvm::Value *lowerAtomic(BuiltinCall &C);
llvm::Value *lowerAsyncCopy(BuiltinCall &C);
llvm::Value *lowerWorkGroup(BuiltinCall &C);
llvm::Value *lowerSubGroup(BuiltinCall &C);
llvm::Value *lowerImage(BuiltinCall &C);

// What the families share. All are 32-bit.
llvm::Value *readBuiltIn(BuiltinCall &C, spv::BuiltIn Which,
                         unsigned Lanes = 1);
llvm::Value *localSize(BuiltinCall &C, unsigned Dimension);
llvm::Value *localCount(BuiltinCall &C);
llvm::Value *localLinearId(BuiltinCall &C);

llvm::Value *barrier(BuiltinCall &C, uint64_t Fences,
                     spv::Scope Among = spv::Scope::Workgroup,
                     spv::Scope Memory = spv::Scope::Workgroup);

} // namespace gpucc::vulkan

#endif
