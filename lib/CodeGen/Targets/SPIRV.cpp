// The calling conventions of SPIR-V for OpenCL, in 32 and 64 bits.
//
// SPIR-V has no registers to count: the runtime's own compiler assigns them.
// Aggregates go through memory, except that fast mode passes small ones as
// values, which a runtime can keep in registers without inlining the call.

#include "../TypeQueries.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace gpucc {
namespace {

constexpr uint64_t MaxValueBytes = 64;

class SPIRVABIInfo final : public ABIInfo {
public:
  SPIRVABIInfo(const TypeContext &Types, ABIMode Mode) : ABIInfo(Types, Mode) {}

private:
  Passing classifyResult(QualType T) const override { return classifyValue(T); }
  Passing classifyKernelArgument(QualType T) const override;
  Passing classifyArgument(QualType T, bool IsVariadic,
                           unsigned &) const override;

  Passing classifyStandard(QualType T) const;
  Passing classifyValue(QualType T) const;
};

} // namespace

/// Whether SPIR-V can hold \p T in a value, with every member as it is.
static bool hasValueForm(llvm::Type *T) {
  if (auto *Vector = dyn_cast<llvm::FixedVectorType>(T);
      Vector &&
      !llvm::is_contained({2U, 3U, 4U, 8U, 16U}, Vector->getNumElements()))
    return false;
  if (T->isIntegerTy())
    return llvm::is_contained({8U, 16U, 32U, 64U}, T->getIntegerBitWidth());
  // The translator gives the pointers in an array conflicting types.
  if (T->isArrayTy() && (T->getArrayNumElements() == 0 ||
                         T->getArrayElementType()->isPointerTy()))
    return false;
  return llvm::all_of(T->subtypes(), hasValueForm);
}

/// The convention of Clang, and of every built-in function.
Passing SPIRVABIInfo::classifyStandard(QualType T) const {
  if (!isAggregate(T))
    return scalar(T);
  // The object's address may be part of its value.
  if (isNonTrivial(T))
    return nonTrivial(T);
  return inMemory(T, Rule::Aggregate);
}

/// For the arguments and the result of a device function.
Passing SPIRVABIInfo::classifyValue(QualType T) const {
  if (Mode != ABIMode::Fast || !isAggregate(T) || isNonTrivial(T))
    return classifyStandard(T);
  // The translator expects these in memory.
  if (isBuiltinRecord(T))
    return inMemory(T, Rule::BuiltinRecord);
  // The type does not tell the object's size.
  if (hasFlexibleArray(T))
    return inMemory(T, Rule::FlexibleArray);
  // There is nothing to pass.
  if (isEmptyRecord(Types.AST, T) || Types.bytes(T) == 0)
    return {ABIArgInfo::getIgnore(), Rule::Empty};
  // Copying a large one member by member costs more than it saves.
  if (Types.bytes(T) > MaxValueBytes)
    return inMemory(T, Rule::Aggregate);
  // Words have no padding in which a union's bytes could be lost.
  llvm::Type *Members = Types.memoryType(T);
  if (!carriesEveryBit(Types, T, Members))
    return asWords(T, Rule::EveryByte);
  if (!hasValueForm(Members))
    return asWords(T, Rule::SmallAggregate);
  return {ABIArgInfo::getDirect(), Rule::SmallAggregate};
}

Passing SPIRVABIInfo::classifyArgument(QualType T, bool IsVariadic,
                                       unsigned &) const {
  if (!IsVariadic)
    return classifyValue(T);
  // In OpenCL, Clang's IR generation crashes on a variadic argument in memory.
  Passing Standard = classifyStandard(T);
  if (Standard.Info.isIndirect() && Types.AST.getLangOpts().OpenCL)
    return asWords(T, Rule::Variadic);
  return Standard;
}

Passing SPIRVABIInfo::classifyKernelArgument(QualType T) const {
  // The host has only global memory to point to.
  if (llvm::Type *Global = globalPointerFor(T))
    return {ABIArgInfo::getDirect(Global, 0, nullptr, /*CanBeFlattened=*/false),
            Rule::KernelPointer};
  // HIP copies even a non-trivial class as bytes: its original is on the host.
  if (isAggregate(T) && (Types.AST.getLangOpts().CUDA || !isNonTrivial(T)))
    return inMemory(T, Rule::KernelCopy);
  return classifyStandard(T);
}

std::unique_ptr<ABIInfo> createSPIRVABIInfo(const TypeContext &Types,
                                            ABIMode Mode) {
  return std::make_unique<SPIRVABIInfo>(Types, Mode);
}

} // namespace gpucc
