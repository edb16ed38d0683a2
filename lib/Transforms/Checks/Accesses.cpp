#include "Checks.h"
#include "gpucc/Transforms/Calls.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc::checks {

static std::optional<Builtin> builtinCalledBy(const Instruction &I) {
  return calleeOf(I) ? findBuiltinFor(*calleeOf(I)) : std::nullopt;
}

static unsigned lanesOf(const Type &T) {
  const auto *Vector = dyn_cast<FixedVectorType>(&T);
  return Vector ? Vector->getNumElements() : 1;
}

namespace {

class Finder {
public:
  Finder(Instruction &I, Builder &B) : I(I), B(B), Layout(I.getDataLayout()) {}
  SmallVector<Access, 2> run();

private:
  void add(Value *Pointer, Value *Bytes, bool Writes, Value *Offset = nullptr);
  void add(Value *Pointer, uint64_t Bytes, bool Writes,
           Value *Offset = nullptr) {
    add(Pointer, B.getInt64(Bytes), Writes, Offset);
  }
  void add(Value *Pointer, Type *T, bool Writes) {
    add(Pointer, Layout.getTypeStoreSize(T), Writes);
  }
  Value *times(Value *Count, uint64_t Bytes) {
    return B.CreateMul(Count, ConstantInt::get(Count->getType(), Bytes));
  }
  void addVector(CallInst &Call, StringRef Name);
  void addAtomic(CallInst &Call, StringRef Name);
  void addSecondResult(CallInst &Call, StringRef Name);
  void addGroupCopy(CallInst &Call, const Builtin &Copy);

  Instruction &I;
  Builder &B;
  const DataLayout &Layout;
  SmallVector<Access, 2> Found;
};

} // namespace

void Finder::add(Value *Pointer, Value *Bytes, bool Writes, Value *Offset) {
  if (!Pointer->getType()->isPointerTy())
    return;
  Type *Index = Layout.getIndexType(Pointer->getType());
  Found.push_back({Pointer,
                   B.CreateZExtOrTrunc(Offset ? Offset : B.getInt64(0), Index),
                   B.CreateZExtOrTrunc(Bytes, Index), Writes});
}

/// vloadN(offset, pointer) and vstoreN(value, offset, pointer).
void Finder::addVector(CallInst &Call, StringRef Name) {
  bool Writes = Name.starts_with("vstore");
  if (Call.arg_size() != 2U + Writes)
    return;
  Type *T = Writes ? Call.getArgOperand(0)->getType() : Call.getType();
  uint64_t Lane = Name.contains("_half") ? 2 : T->getScalarSizeInBits() / 8;
  uint64_t Step =
      Name.contains("a_half") ? PowerOf2Ceil(lanesOf(*T)) : lanesOf(*T);
  add(Call.getArgOperand(1 + Writes), Lane * lanesOf(*T), Writes,
      times(Call.getArgOperand(Writes), Lane * Step));
}

void Finder::addAtomic(CallInst &Call, StringRef Name) {
  bool Compares = Name.contains("compare_exchange");
  unsigned Sample = Compares ? 2 : Call.getType()->isVoidTy();
  Type *T = Name.contains("flag") || Sample >= Call.arg_size() ? B.getInt32Ty()
            : Sample ? Call.getArgOperand(Sample)->getType()
                     : Call.getType();
  add(Call.getArgOperand(0), T, !Name.contains("load"));
  if (Compares)
    add(Call.getArgOperand(1), T, /*Writes=*/false);
}

/// Of sincos and its kin, which is of the result's type or else of ints.
void Finder::addSecondResult(CallInst &Call, StringRef Name) {
  Type *T = Call.getType();
  bool IsInt = is_contained({"frexp", "lgamma_r", "remquo"}, Name);
  add(Call.getArgOperand(Call.arg_size() - 1),
      uint64_t(lanesOf(*T)) * (IsInt ? 4 : T->getScalarSizeInBits() / 8),
      /*Writes=*/true);
}

/// A stride is for the side in global memory.
void Finder::addGroupCopy(CallInst &Call, const Builtin &Copy) {
  Value *Count = Call.getArgOperand(2), *Span = Count;
  if (Call.arg_size() == 5) {
    Value *One = ConstantInt::get(Count->getType(), 1);
    Span = B.CreateSelect(
        B.CreateIsNull(Count), Count,
        B.CreateAdd(B.CreateMul(B.CreateSub(Count, One), Call.getArgOperand(3)),
                    One));
  }
  for (unsigned Side : {0, 1}) {
    Value *Pointer = Call.getArgOperand(Side);
    bool IsLocal = Pointer->getType()->getPointerAddressSpace() == LocalSpace;
    add(Pointer, times(IsLocal ? Count : Span, Copy.PointeeBytes), Side == 0);
  }
}

SmallVector<Access, 2> Finder::run() {
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    add(Load->getPointerOperand(), Load->getType(), /*Writes=*/false);
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    add(Store->getPointerOperand(), Store->getValueOperand()->getType(), true);
  } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I)) {
    add(I.getOperand(0), I.getOperand(1)->getType(), /*Writes=*/true);
  } else if (auto *Fill = dyn_cast<MemIntrinsic>(&I)) {
    if (auto *Copy = dyn_cast<MemTransferInst>(Fill))
      add(Copy->getRawSource(), Copy->getLength(), /*Writes=*/false);
    add(Fill->getRawDest(), Fill->getLength(), /*Writes=*/true);
  } else if (std::optional<Builtin> Known = builtinCalledBy(I);
             Known && !Known->HasForeignTypes && cast<CallInst>(I).arg_size()) {
    auto &Call = cast<CallInst>(I);
    using G = BuiltinGroup;
    if (Known->Group == G::LoadStore)
      addVector(Call, Known->Name);
    else if (is_contained({G::Atomic, G::AtomicFlag, G::AtomicFloat},
                          Known->Group))
      addAtomic(Call, Known->Name);
    else if (is_contained(
                 {"fract", "frexp", "lgamma_r", "modf", "remquo", "sincos"},
                 Known->Name))
      addSecondResult(Call, Known->Name);
    else if (countOfGroupCopy(I))
      addGroupCopy(Call, *Known);
  }
  return Found;
}

SmallVector<Access, 2> accessesOf(Instruction &I, Builder &B) {
  return Finder(I, B).run();
}

Use *countOfGroupCopy(Instruction &I) {
  std::optional<Builtin> Known = builtinCalledBy(I);
  return Known && StringRef(Known->Name).starts_with("async_work_group_") &&
                 cast<CallInst>(I).arg_size() >= 4
             ? &I.getOperandUse(2)
             : nullptr;
}

} // namespace gpucc::checks
