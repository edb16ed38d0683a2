// The calling conventions of AMDGPU.
//
// A device function takes its arguments in 32-bit vector registers, of which
// aggregates may use 16. A kernel reads its arguments from a segment of
// constant memory that the host fills; no mode moves a byte of that.

#include "../TypeQueries.h"
#include "gpucc/CodeGen/ClangVersion.h"
#include "clang/AST/ASTContext.h"
#include "llvm/IR/DataLayout.h"

using namespace clang;

namespace gpucc {
namespace {

constexpr unsigned RegisterBudget = 16;

class AMDGPUABIInfo final : public ABIInfo {
public:
  AMDGPUABIInfo(const TypeContext &Types, ABIMode Mode)
      : ABIInfo(Types, Mode) {}

private:
  Passing classifyResult(QualType T) const override;
  Passing classifyKernelArgument(QualType T) const override;
  Passing classifyArgument(QualType T, bool IsVariadic,
                           unsigned &Used) const override;

  std::optional<Passing> aggregate(QualType T, unsigned &Used) const;
  std::optional<Passing> inRegisters(QualType T, unsigned &Used) const;
  Passing packed(QualType T) const;
  Passing whole(QualType T, llvm::Type *Carrier, Rule Why) const;
  Passing byReference(CharUnits Align, LangAS Space, Rule Why) const;
  uint64_t clangEstimate(QualType T) const;
  /// Whether the mode lets \p Carrier stand for \p T.
  bool mayCarry(QualType T, llvm::Type *Carrier) const {
    return Mode == ABIMode::Clang || carriesEveryBit(Types, T, Carrier);
  }
};

} // namespace

/// The register count that Clang's convention rests on. It skips base classes,
/// adds up the members of a union, gives each bit-field a whole register, and
/// takes arrays by their size.
uint64_t AMDGPUABIInfo::clangEstimate(QualType T) const {
  if (const RecordDecl *Record = T->getAsRecordDecl()) {
    uint64_t Total = 0;
    for (const FieldDecl *Field : Record->fields())
      Total += clangEstimate(Field->getType());
    return Total;
  }
  const auto *Vector = T->getAs<VectorType>();
  if (!Vector)
    return wordsIn(Types, T);
  if (Types.bytes(Vector->getElementType()) == 2)
    return llvm::divideCeil(Vector->getNumElements(), 2);
  return Vector->getNumElements() * wordsIn(Types, Vector->getElementType());
}

Passing AMDGPUABIInfo::packed(QualType T) const {
  uint64_t Bytes = Types.bytes(T);
  if (Bytes > 4)
    return asWords(T, Rule::Packed);
  return {ABIArgInfo::getDirect(
              llvm::IntegerType::get(Types.LLVM, Bytes > 2 ? 32 : 16)),
          Rule::Packed};
}

/// As one value, which is not flattened into its members.
Passing AMDGPUABIInfo::whole(QualType T, llvm::Type *Carrier, Rule Why) const {
  return {ABIArgInfo::getDirect(Carrier, 0, nullptr, /*CanBeFlattened=*/false),
          Why, isAggregate(T) && !carriesEveryBit(Types, T, Carrier)};
}

Passing AMDGPUABIInfo::byReference(CharUnits Align, LangAS Space,
                                   Rule Why) const {
  return {ABIArgInfo::getIndirectAliased(
              Align, Types.AST.getTargetAddressSpace(Space)),
          Why};
}

/// For an aggregate of more than 8 bytes. Returns nothing if it does not fit.
std::optional<Passing> AMDGPUABIInfo::inRegisters(QualType T,
                                                  unsigned &Used) const {
  uint64_t Left = RegisterBudget - std::min(Used, RegisterBudget);
  uint64_t Words = wordsIn(Types, T);
  llvm::Type *Members = Types.memoryType(T);
  bool IsFast = Mode == ABIMode::Fast && !isBuiltinRecord(T);

  // Fast charges what the cheaper of the two forms really takes.
  uint64_t Cost = IsFast ? registersFor(Types, Members) : clangEstimate(T);
  if (IsFast && Words < Cost && Words <= Left) {
    Used += Words;
    return asWords(T, Rule::Words);
  }
  if (Left == 0 || Cost > Left)
    return std::nullopt;
  if (mayCarry(T, Members)) {
    Used += Cost;
    return Passing{ABIArgInfo::getDirect(), Rule::Members,
                   !carriesEveryBit(Types, T, Members)};
  }
  // Words have no padding in which a union's bytes could be lost.
  if (Words > Left)
    return std::nullopt;
  Used += Words;
  return asWords(T, Rule::EveryByte);
}

/// The ladder that arguments and results share. Returns nothing if the
/// aggregate is over the budget.
std::optional<Passing> AMDGPUABIInfo::aggregate(QualType T,
                                                unsigned &Used) const {
  // The object's address may be part of its value.
  if (isNonTrivial(T))
    return nonTrivial(T);
  // There is nothing to pass.
  if (isEmptyRecord(Types.AST, T))
    return Passing{ABIArgInfo::getIgnore(), Rule::Empty};
  // A wrapper goes as what it wraps. Clang does not charge for that.
  if (QualType Element = singleElement(Types.AST, T); !Element.isNull()) {
    llvm::Type *Carrier = Types.valueType(Element);
    if (mayCarry(T, Carrier)) {
      Used += Mode == ABIMode::Fast ? registersFor(Types, Carrier) : 0;
      return Passing{ABIArgInfo::getDirect(Carrier), Rule::SingleElement,
                     !carriesEveryBit(Types, T, Carrier)};
    }
  }
  // The type does not tell the object's size.
  if (hasFlexibleArray(T))
    return inMemory(T, Rule::FlexibleArray);
  // One or two registers are cheaper than memory, whatever the budget says.
  if (Types.bytes(T) <= 8) {
    Used += wordsIn(Types, T);
    return packed(T);
  }
  return inRegisters(T, Used);
}

Passing AMDGPUABIInfo::classifyResult(QualType T) const {
  if (!isAggregate(T))
    return scalar(T);
  // A result has a budget of its own.
  unsigned Used = 0;
  return aggregate(T, Used).value_or(inMemory(T, Rule::OverBudget));
}

Passing AMDGPUABIInfo::classifyArgument(QualType T, bool IsVariadic,
                                        unsigned &Used) const {
  // The back end copies these to a buffer, where va_arg finds them by size.
  if (IsVariadic) {
    llvm::Type *Carrier = Types.valueType(T);
    if (isAggregate(T) && !mayCarry(T, Carrier))
      return asWords(T, Rule::EveryByte);
    return whole(T, Carrier, Rule::Variadic);
  }
  // Scalars go in registers even when the budget is spent.
  if (!isAggregate(T)) {
    Passing Scalar = scalar(T);
    if (!Scalar.Info.isIndirect())
      Used += clangEstimate(T);
    return Scalar;
  }
  // What does not fit stays in the caller's private memory.
  return aggregate(T, Used).value_or(
      byReference(Types.AST.getTypeAlignInChars(T), LangAS::opencl_private,
                  Rule::OverBudget));
}

Passing AMDGPUABIInfo::classifyKernelArgument(QualType T) const {
  // A wrapper goes as what it wraps.
  QualType Element = singleElement(Types.AST, T);
  bool Unwrap = !Element.isNull() && mayCarry(T, Types.valueType(Element));
  QualType Passed = Unwrap ? Element : T;
  llvm::Type *Carrier = Types.valueType(Passed);

  // The host has only global memory to point to.
  if (llvm::Type *Global = globalPointerFor(Passed))
    return whole(Passed, Global, Rule::KernelPointer);
  if (!isAggregate(Passed))
    return whole(T, Carrier, Unwrap ? Rule::SingleElement : Rule::KernelValue);
  // HIP reads an aggregate where the host put it.
  if (!Types.AST.getLangOpts().OpenCL ||
      (Mode == ABIMode::Clang && this_clang::ReadsInPlace))
    return byReference(Types.AST.getTypeAlignInChars(T),
                       LangAS::opencl_constant, Rule::KernelInPlace);
  // Clang's OpenCL loads it as one value, and copies that to scratch.
  if (Mode == ABIMode::Clang || Types.bytes(T) == 0)
    return whole(T, Carrier, Rule::KernelValue);
  // The LLVM type's alignment, not the source's, is what places that value in
  // the segment, so it has to place the reference too.
  return byReference(
      CharUnits::fromQuantity(Types.Layout.getABITypeAlign(Carrier)),
      LangAS::opencl_constant, Rule::KernelInPlace);
}

std::unique_ptr<ABIInfo> createAMDGPUABIInfo(const TypeContext &Types,
                                             ABIMode Mode) {
  return std::make_unique<AMDGPUABIInfo>(Types, Mode);
}

} // namespace gpucc
