// Splits the vectors that SPIR-V lacks into their lanes: those of an odd
// length, of pointers, or of odd-width integers.
//
// It also takes apart the bit casts that SPIR-V cannot express, which are those
// from or to a bool vector or an odd type, and bool vectors in memory. They go
// through one wide integer.
//
// Needs intrinsics expanded and signatures legalised. Leaves odd-width
// integers, as scalars only.

#include "ValueSplitter.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc {
namespace {

class VectorSplitter : public ValueSplitter {
public:
  using ValueSplitter::ValueSplitter;

private:
  bool isSplit(Type *T) const override { return isOddVector(T, Widest); }
  bool needsRewrite(const Instruction &I) const override;
  Parts split(Value *V) override;
  Value *join(const Parts &Lanes, Type *T) override;
  std::optional<Parts> rewrite(Instruction &I) override;

  Value *pack(const Parts &Lanes);
  Parts unpack(Value *Bits, Type *T);
  bool hasByteLanes(Type *T) const;
  Parts load(LoadInst &Load);
  void store(StoreInst &Store);
  Value *isLane(Value *Index, unsigned Lane);
  Parts shuffle(ShuffleVectorInst &Shuffle);
  Parts laneByLane(Instruction &I);
};

} // namespace

static unsigned laneCount(Type *T) {
  auto *Vector = dyn_cast<FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 1;
}

bool VectorSplitter::needsRewrite(const Instruction &I) const {
  if (ValueSplitter::needsRewrite(I))
    return true;
  if (!isa<BitCastInst, LoadInst, StoreInst>(I))
    return false;
  Type *To = I.getType(), *From = I.getOperand(0)->getType();
  auto IsAwkward = [&](Type *Vector, Type *Other) {
    return Vector->isVectorTy() &&
           (isBoolean(Vector) || isOddInteger(Other, Widest));
  };
  return IsAwkward(From, To) || IsAwkward(To, From);
}

Parts VectorSplitter::split(Value *V) {
  if (!V->getType()->isVectorTy())
    return {V};
  Parts Lanes;
  for (unsigned I = 0; I < laneCount(V->getType()); ++I)
    Lanes.push_back(B.CreateExtractElement(V, B.getInt32(I)));
  return Lanes;
}

Value *VectorSplitter::join(const Parts &Lanes, Type *T) {
  if (!T->isVectorTy())
    return Lanes[0];
  Value *Vector = PoisonValue::get(T);
  for (auto [Index, Lane] : enumerate(Lanes))
    Vector = B.CreateInsertElement(Vector, Lane, B.getInt32(Index));
  return Vector;
}

Value *VectorSplitter::pack(const Parts &Lanes) {
  unsigned LaneBits = Lanes[0]->getType()->getScalarSizeInBits();
  Type *Whole = B.getIntNTy(LaneBits * Lanes.size());
  Value *Bits = Constant::getNullValue(Whole);
  for (auto [Index, Lane] : enumerate(Lanes)) {
    // An unset lane must not poison its neighbours.
    if (isa<UndefValue>(Lane))
      continue;
    Value *Wide =
        B.CreateZExt(B.CreateBitCast(Lane, B.getIntNTy(LaneBits)), Whole);
    Bits = B.CreateOr(Bits, B.CreateShl(Wide, Index * LaneBits));
  }
  return Bits;
}

Parts VectorSplitter::unpack(Value *Bits, Type *T) {
  uint64_t LaneBits = T->getScalarSizeInBits();
  Parts Lanes;
  for (unsigned I = 0; I < laneCount(T); ++I)
    Lanes.push_back(B.CreateBitCast(
        B.CreateTrunc(B.CreateLShr(Bits, I * LaneBits), B.getIntNTy(LaneBits)),
        T->getScalarType()));
  return Lanes;
}

/// Lanes are packed bit to bit, so only whole bytes have an address.
bool VectorSplitter::hasByteLanes(Type *T) const {
  return Layout.typeSizeEqualsStoreSize(T->getScalarType());
}

Parts VectorSplitter::load(LoadInst &Load) {
  Type *T = Load.getType();
  auto LoadAt = [&](Type *Piece, uint64_t Offset) {
    auto [Address, Alignment] = addressAt(Load, Offset);
    return B.CreateAlignedLoad(Piece, Address, Alignment, Load.isVolatile());
  };
  if (!hasByteLanes(T))
    return unpack(LoadAt(B.getIntNTy(Layout.getTypeSizeInBits(T)), 0), T);
  Type *Lane = T->getScalarType();
  Parts Lanes;
  for (unsigned I = 0; I < laneCount(T); ++I)
    Lanes.push_back(LoadAt(Lane, I * Layout.getTypeStoreSize(Lane)));
  return Lanes;
}

void VectorSplitter::store(StoreInst &Store) {
  Parts Pieces = partsOf(Store.getValueOperand());
  if (!hasByteLanes(Store.getValueOperand()->getType()))
    Pieces = {pack(Pieces)};
  for (auto [Index, Piece] : enumerate(Pieces)) {
    auto [Address, Alignment] =
        addressAt(Store, Index * Layout.getTypeStoreSize(Piece->getType()));
    B.CreateAlignedStore(Piece, Address, Alignment, Store.isVolatile());
  }
}

Value *VectorSplitter::isLane(Value *Index, unsigned Lane) {
  return B.CreateICmpEQ(B.CreateZExtOrTrunc(Index, B.getInt32Ty()),
                        B.getInt32(Lane));
}

Parts VectorSplitter::shuffle(ShuffleVectorInst &Shuffle) {
  Parts Sources = partsOf(Shuffle.getOperand(0)), Lanes;
  Sources.append(partsOf(Shuffle.getOperand(1)));
  for (int Index : Shuffle.getShuffleMask())
    Lanes.push_back(Index < 0 ? PoisonValue::get(Sources[0]->getType())
                              : Sources[Index]);
  return Lanes;
}

Parts VectorSplitter::laneByLane(Instruction &I) {
  SmallVector<Parts> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(partsOf(Operand));

  Type *LaneType = I.getType()->getScalarType();
  Parts Lanes;
  for (unsigned Lane = 0; Lane < laneCount(I.getType()); ++Lane) {
    // A scalar operand serves every lane.
    Parts Values;
    for (const Parts &Operand : Operands)
      Values.push_back(Operand[Operand.size() > 1 ? Lane : 0]);
    if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
      Values.pop_back();
      Lanes.push_back(
          B.CreateIntrinsic(LaneType, Call->getIntrinsicID(), Values));
    } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
      Lanes.push_back(B.CreateGEP(GEP->getSourceElementType(), Values[0],
                                  ArrayRef(Values).drop_front()));
    } else {
      Instruction *Copy = I.clone();
      Copy->mutateType(LaneType);
      for (auto [Operand, Value] : zip(Copy->operands(), Values))
        Operand = Value;
      Lanes.push_back(B.Insert(Copy));
    }
  }
  return Lanes;
}

std::optional<Parts> VectorSplitter::rewrite(Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::BitCast:
    if (I.getType()->isPtrOrPtrVectorTy())
      return partsOf(I.getOperand(0));
    return unpack(pack(partsOf(I.getOperand(0))), I.getType());
  case Instruction::Load:
    return load(cast<LoadInst>(I));
  case Instruction::Store:
    store(cast<StoreInst>(I));
    return Parts();
  case Instruction::ShuffleVector:
    return shuffle(cast<ShuffleVectorInst>(I));
  case Instruction::ExtractElement: {
    Parts Lanes = partsOf(I.getOperand(0));
    Value *Result = Lanes[0];
    for (auto [Index, Lane] : drop_begin(enumerate(Lanes)))
      Result = B.CreateSelect(isLane(I.getOperand(1), Index), Lane, Result);
    return Parts{Result};
  }
  case Instruction::InsertElement: {
    Parts Lanes = partsOf(I.getOperand(0));
    for (auto [Index, Lane] : enumerate(Lanes))
      Lane =
          B.CreateSelect(isLane(I.getOperand(2), Index), I.getOperand(1), Lane);
    return Lanes;
  }
  case Instruction::Call:
    if (!isTriviallyVectorizable(cast<CallInst>(I).getIntrinsicID()))
      return std::nullopt;
    return laneByLane(I);
  default:
    if (!isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
             FreezeInst, GetElementPtrInst>(I))
      return std::nullopt;
    return laneByLane(I);
  }
}

PreservedAnalyses LegalizeVectorsPass::run(Module &M, ModuleAnalysisManager &) {
  VectorSplitter Splitter(M, Diags);
  for (Function &F : M)
    Splitter.run(F);
  return PreservedAnalyses::none();
}

} // namespace gpucc
