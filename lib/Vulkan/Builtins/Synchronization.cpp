// Barriers, fences, atomics and a work-group's copies.

#include "Call.h"

using namespace llvm;
using spv::Scope;

namespace gpucc::vulkan {

using Mask = spv::MemorySemanticsMask;

static Value *semanticsOf(IRBuilder<> &B, uint64_t Fences,
                          Mask Order = Mask::AcquireRelease) {
  auto If = [&](uint64_t Part, Mask Bit) {
    return Fences & Part ? uint32_t(Bit) : 0;
  };
  return B.getInt32(
      If(AllFences, Order) | If(LocalFence, Mask::WorkgroupMemory) |
      If(GlobalFence, Mask::UniformMemory) | If(ImageFence, Mask::ImageMemory));
}

Value *barrier(BuiltinCall &C, uint64_t Fences, Scope Among, Scope Memory) {
  IRBuilder<> &B = C.B;
  return C.S.call(B, {Op::OpControlBarrier}, Effects::Convergent, B.getVoidTy(),
                  {B.getInt32(uint32_t(Among)), B.getInt32(uint32_t(Memory)),
                   semanticsOf(B, Fences)});
}

/// to_global and its like, and get_fence.
static Value *lowerSpaceQuery(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  Value *Space =
      B.CreateCall(C.S.IR.getOrInsertFunction(SpaceOfPointer, B.getInt32Ty(),
                                              B.getPtrTy(GenericSpace)),
                   B.CreateAddrSpaceCast(C[0], B.getPtrTy(GenericSpace)));
  auto IsIn = [&](unsigned Wanted) {
    return B.CreateICmpEQ(Space, B.getInt32(Wanted));
  };
  if (C.Name == "get_fence")
    return B.CreateSelect(IsIn(LocalSpace), B.getInt32(LocalFence),
                          B.getInt32(GlobalFence));
  return B.CreateSelect(IsIn(C.Result->getPointerAddressSpace()),
                        B.CreateAddrSpaceCast(C[0], C.Result),
                        Constant::getNullValue(C.Result));
}

/// Flags and scopes that are not constants are taken for the widest.
Value *lowerBarrier(BuiltinCall &C) {
  if (!C.Result->isVoidTy())
    return lowerSpaceQuery(C);
  if (C.Name.starts_with("intel_"))
    return nullptr;
  uint64_t Fences = C.constant(0, AllFences) & AllFences;
  bool IsBarrier = C.Name.ends_with("barrier");
  uint64_t Asked = C.size() > 1 ? C.constant(C.size() - 1, DeviceScope)
                   : IsBarrier  ? WorkGroupScope
                                : DeviceScope;
  Scope Memory =
      Asked <= WorkGroupScope || Asked == SubGroupScope || Fences == LocalFence
          ? Scope::Workgroup
          : Scope::Device;
  if (IsBarrier)
    return barrier(C, Fences,
                   C.Name.starts_with("sub_") ? Scope::Subgroup
                                              : Scope::Workgroup,
                   Memory);
  if (!Fences)
    return C[0];
  // Vulkan lacks that order. lowerMemory takes it from here, and provides it.
  Mask Order =
      C.size() > 1 && orderAt(C.I, 1) == AtomicOrdering::SequentiallyConsistent
          ? Mask::SequentiallyConsistent
          : Mask::AcquireRelease;
  return C.S.call(
      C.B, {Op::OpMemoryBarrier}, Effects::Writes, C.Result,
      {C.B.getInt32(uint32_t(Memory)), semanticsOf(C.B, Fences, Order)});
}

static Value *compareExchange(BuiltinCall &C, AtomicOrdering Order) {
  IRBuilder<> &B = C.B;
  Type *T = C[2]->getType(), *Integer = B.getIntNTy(T->getScalarSizeInBits());
  Value *Expected = B.CreateLoad(Integer, C[1]);
  Value *Swap = B.CreateAtomicCmpXchg(
      C[0], Expected, B.CreateBitCast(C[2], Integer), std::nullopt, Order,
      AtomicCmpXchgInst::getStrongestFailureOrdering(Order));
  Value *Old = B.CreateExtractValue(Swap, 0),
        *Failed = B.CreateICmpNE(Old, Expected);
  // What is expected may be shared, so it is written only on failure.
  dispatch(B, B.CreateZExt(Failed, B.getInt32Ty()), {0, 1}, [&](size_t Case) {
    return Case ? B.CreateStore(Old, C[1]) : nullptr;
  });
  return B.CreateZExt(B.CreateNot(Failed), C.Result);
}

Value *lowerAtomic(BuiltinCall &C) {
  using RMW = AtomicRMWInst;
  IRBuilder<> &B = C.B;
  StringRef Name = C.Name.split('_').second;
  Name.consume_back("_explicit");
  // The order comes after the values.
  unsigned Values = Name.starts_with("compare")                  ? 3
                    : Name == "load" || Name.starts_with("flag") ? 1
                                                                 : 2;
  AtomicOrdering Order =
      Name == "init" ? AtomicOrdering::Monotonic : orderAt(C.I, Values);
  // LLVM refuses a load that releases, and a store that acquires.
  if (is_contained({"load", "store", "flag_clear"}, Name) &&
      isStrongerThanMonotonic(Order) &&
      Order != AtomicOrdering::SequentiallyConsistent)
    Order = Name == "load" ? AtomicOrdering::Acquire : AtomicOrdering::Release;

  if (Name.starts_with("compare"))
    return compareExchange(C, Order);
  if (Name == "load") {
    LoadInst *Load = B.CreateLoad(C.Result, C[0]);
    Load->setAtomic(Order);
    return Load;
  }
  if (Name == "store" || Name == "init" || Name == "flag_clear") {
    StoreInst *Store =
        B.CreateStore(Name == "flag_clear" ? B.getInt32(0) : C[1], C[0]);
    Store->setAtomic(Order);
    return Store;
  }
  if (Name == "flag_test_and_set")
    return B.CreateZExt(
        B.CreateIsNotNull(B.CreateAtomicRMW(RMW::Xchg, C[0], B.getInt32(1),
                                            std::nullopt, Order)),
        C.Result);

  RMW::BinOp Operation = operationOf(C.Info, *C.Result);
  Value *Operand = C[1];
  if (Operation == RMW::Xchg)
    Operand =
        B.CreateBitCast(Operand, B.getIntNTy(C.Result->getScalarSizeInBits()));
  return B.CreateBitCast(
      B.CreateAtomicRMW(Operation, C[0], Operand, std::nullopt, Order),
      C.Result);
}

/// The work-items share the copy out and do it at once, so an event is nothing.
Value *lowerAsyncCopy(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  if (C.Name == "wait_group_events")
    return barrier(C, LocalFence | GlobalFence);
  uint64_t Size = C.Info.PointeeBytes;
  Type *Word = B.getInt32Ty();
  Value *Stride =
      C.size() == 5 ? B.CreateZExtOrTrunc(C[3], Word) : B.getInt32(1);
  Value *First = localLinearId(C), *Step = localCount(C);
  emitLoop(B, First, B.CreateZExtOrTrunc(C[2], Word), Step, [&](Value *Index) {
    Value *Ends[2];
    for (unsigned I : {0, 1}) {
      bool IsLocal = C[I]->getType()->getPointerAddressSpace() == LocalSpace;
      Ends[I] = B.CreateGEP(ArrayType::get(B.getInt8Ty(), Size), C[I],
                            IsLocal ? Index : B.CreateMul(Index, Stride));
    }
    B.CreateMemCpy(Ends[0], Align(Size), Ends[1], Align(Size), Size);
  });
  return PoisonValue::get(C.Result);
}

} // namespace gpucc::vulkan
