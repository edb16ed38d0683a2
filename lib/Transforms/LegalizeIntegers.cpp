// Replaces integers of odd widths by 32 and 64-bit limbs.
//
// The optimiser makes them from ordinary code: i33 and i65 for the closed form
// of a sum, i2 for a switch, i4 for four comparisons. The front end makes them
// for bit-fields, _BitInt and __int128.
//
// Needs them as scalars, inside function bodies only, and with wide operations
// expanded. Leaves i1, i8, i16, i32, and i64 where the target has it.

#include "LimbArithmetic.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

class IntegerSplitter : public ValueSplitter {
public:
  using ValueSplitter::ValueSplitter;

private:
  bool isSplit(Type *T) const override { return isOddInteger(T, Widest); }
  Parts split(Value *V) override;
  Value *join(const Parts &Words, Type *T) override {
    return T->isIntegerTy() ? B.CreateTrunc(Words[0], T) : Words[0];
  }
  std::optional<Parts> rewrite(Instruction &I) override;

  Limbs limbsOf(Value *V) {
    return {partsOf(V), V->getType()->getIntegerBitWidth()};
  }
  Limbs binary(BinaryOperator &Op);
  std::optional<Parts> convert(CastInst &Cast);
  std::optional<Parts> castDouble(Value *X, Type *To);
  Parts load(LoadInst &Load);
  void store(StoreInst &Store);
  void widenSwitch(SwitchInst &Switch);
  Value *withWordIndices(Instruction &I);

  LimbArithmetic Math{B, Widest};
};

} // namespace

Parts IntegerSplitter::split(Value *V) {
  unsigned Bits = V->getType()->getIntegerBitWidth();
  IntegerType *T = Math.limbType(Bits);
  if (!isSplit(V->getType()))
    return {B.CreateZExt(V, T)};
  // Zero serves for undef, whose spare bits would not be clear.
  auto *Constant = dyn_cast<ConstantInt>(V);
  APInt Number = Constant ? Constant->getValue() : APInt(Bits, 0);
  Parts Words;
  for (unsigned I = 0; I < Math.limbCount(Bits); ++I)
    Words.push_back(
        B.getInt(Number.lshr(I * Widest).zextOrTrunc(T->getBitWidth())));
  return Words;
}

Limbs IntegerSplitter::binary(BinaryOperator &Op) {
  Limbs X = limbsOf(Op.getOperand(0)), Y = limbsOf(Op.getOperand(1));
  switch (Instruction::BinaryOps Opcode = Op.getOpcode()) {
  case Instruction::Add:
    return Math.add(X, Y);
  case Instruction::Sub:
    return Math.subtract(X, Y);
  case Instruction::Mul:
    return Math.multiply(X, Y);
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return Math.shift(Opcode, X, Y);
  case Instruction::SDiv:
  case Instruction::SRem: {
    Value *Dividend = Math.signFilled(X)[0];
    return Math.normalize(
        {{B.CreateBinOp(Opcode, Dividend, Math.signFilled(Y)[0])}, X.Bits});
  }
  default:
    // Bitwise operations, and unsigned division, which has a single limb.
    for (auto [Word, Other] : zip(X.Words, Y.Words))
      Word = B.CreateBinOp(Opcode, Word, Other);
    return X;
  }
}

/// Between a double and its two 32-bit limbs.
std::optional<Parts> IntegerSplitter::castDouble(Value *X, Type *To) {
  Type *Pair = FixedVectorType::get(B.getInt32Ty(), 2);
  if (X->getType()->isDoubleTy()) {
    Value *Both = B.CreateBitCast(X, Pair);
    return Parts{B.CreateExtractElement(Both, B.getInt32(0)),
                 B.CreateExtractElement(Both, B.getInt32(1))};
  }
  if (!To->isDoubleTy())
    return std::nullopt;
  Value *Both = PoisonValue::get(Pair);
  for (auto [Index, Word] : enumerate(partsOf(X)))
    Both = B.CreateInsertElement(Both, Word, B.getInt32(Index));
  return Parts{B.CreateBitCast(Both, To)};
}

std::optional<Parts> IntegerSplitter::convert(CastInst &Cast) {
  Value *X = Cast.getOperand(0);
  Type *To = Cast.getType();
  unsigned Bits = To->getScalarSizeInBits();
  switch (Instruction::CastOps Opcode = Cast.getOpcode()) {
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
    return Math.resize(limbsOf(X), Bits, Opcode == Instruction::SExt).Words;
  case Instruction::PtrToInt:
    return Math
        .resize(
            limbsOf(B.CreatePtrToInt(X, Layout.getIntPtrType(X->getType()))),
            Bits, /*Signed=*/false)
        .Words;
  case Instruction::IntToPtr:
  case Instruction::UIToFP:
    return Parts{B.CreateCast(Opcode, partsOf(X)[0], To)};
  case Instruction::SIToFP:
    return Parts{B.CreateSIToFP(Math.signFilled(limbsOf(X))[0], To)};
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    if (Math.limbCount(Bits) > 1)
      return std::nullopt;
    return Math
        .normalize({{B.CreateCast(Opcode, X, Math.limbType(Bits))}, Bits})
        .Words;
  case Instruction::BitCast:
    return castDouble(X, To);
  default:
    return std::nullopt;
  }
}

/// Calls \p Visit with the offset and size of pieces of 8, 4, 2 and 1 bytes
/// that cover an integer in memory. No piece straddles two limbs.
static void forEachPiece(unsigned Bits, unsigned LimbBits,
                         function_ref<void(unsigned, unsigned)> Visit) {
  unsigned Size = divideCeil(Bits, 8);
  for (unsigned Offset = 0; Offset < Size;) {
    unsigned Piece = std::min(LimbBits / 8, bit_floor(Size - Offset));
    Visit(Offset, Piece);
    Offset += Piece;
  }
}

Parts IntegerSplitter::load(LoadInst &Load) {
  Limbs X = limbsOf(Constant::getNullValue(Load.getType()));
  forEachPiece(X.Bits, Widest, [&](uint64_t Offset, unsigned Size) {
    auto [Address, Alignment] = addressAt(Load, Offset);
    Value *Piece = B.CreateAlignedLoad(B.getIntNTy(8 * Size), Address,
                                       Alignment, Load.isVolatile());
    Value *&Word = X.Words[8 * Offset / Widest];
    Word = B.CreateOr(Word, B.CreateShl(B.CreateZExt(Piece, Word->getType()),
                                        8 * Offset % Widest));
  });
  return Math.normalize(X).Words;
}

void IntegerSplitter::store(StoreInst &Store) {
  Limbs X = limbsOf(Store.getValueOperand());
  forEachPiece(X.Bits, Widest, [&](uint64_t Offset, unsigned Size) {
    auto [Address, Alignment] = addressAt(Store, Offset);
    Value *Piece = B.CreateTrunc(
        B.CreateLShr(X.Words[8 * Offset / Widest], 8 * Offset % Widest),
        B.getIntNTy(8 * Size));
    B.CreateAlignedStore(Piece, Address, Alignment, Store.isVolatile());
  });
}

void IntegerSplitter::widenSwitch(SwitchInst &Switch) {
  SwitchInst *Wide = B.CreateSwitch(partsOf(Switch.getCondition())[0],
                                    Switch.getDefaultDest());
  for (auto Case : Switch.cases())
    Wide->addCase(cast<ConstantInt>(split(Case.getCaseValue())[0]),
                  Case.getCaseSuccessor());
}

/// Copies an instruction whose only odd operands are indices or counts.
Value *IntegerSplitter::withWordIndices(Instruction &I) {
  Instruction *Copy = I.clone();
  for (Use &Operand : Copy->operands())
    if (isSplit(Operand->getType())) {
      Limbs Index = limbsOf(Operand);
      Operand = isa<GetElementPtrInst>(I) ? Math.signFilled(Index)[0]
                                          : Index.Words[0];
    }
  return B.Insert(Copy);
}

std::optional<Parts> IntegerSplitter::rewrite(Instruction &I) {
  if (auto *Op = dyn_cast<BinaryOperator>(&I))
    return binary(*Op).Words;
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return convert(*Cast);

  switch (I.getOpcode()) {
  case Instruction::ICmp: {
    Limbs X = limbsOf(I.getOperand(0));
    return Parts{Math.compare(cast<ICmpInst>(I).getPredicate(), X,
                              limbsOf(I.getOperand(1)))};
  }
  case Instruction::Select: {
    Parts Words = partsOf(I.getOperand(1)), Others = partsOf(I.getOperand(2));
    for (auto [Word, Other] : zip(Words, Others))
      Word = B.CreateSelect(I.getOperand(0), Word, Other);
    return Words;
  }
  case Instruction::Freeze:
    return partsOf(I.getOperand(0));
  case Instruction::Load:
    return load(cast<LoadInst>(I));
  case Instruction::Store:
    store(cast<StoreInst>(I));
    return Parts();
  case Instruction::Switch:
    widenSwitch(cast<SwitchInst>(I));
    return Parts();
  case Instruction::Alloca:
  case Instruction::GetElementPtr:
  case Instruction::ExtractElement:
  case Instruction::InsertElement: {
    Value *Result = withWordIndices(I);
    return Result->getType()->isIntegerTy() ? split(Result) : Parts{Result};
  }
  case Instruction::Call: {
    Intrinsic::ID ID = cast<CallInst>(I).getIntrinsicID();
    if (ID != Intrinsic::ctlz && ID != Intrinsic::cttz &&
        ID != Intrinsic::ctpop)
      return std::nullopt;
    return Math.count(ID, limbsOf(I.getOperand(0))).Words;
  }
  default:
    return std::nullopt;
  }
}

PreservedAnalyses LegalizeIntegersPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  IntegerSplitter Splitter(M, Diags);
  for (Function &F : M)
    Splitter.run(F);
  return PreservedAnalyses::none();
}

} // namespace gpucc
