// Computes the address of each pointer, and what depends on addresses alone.

#include "Pointers.h"
#include "Accesses.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/Utils/Local.h"

using namespace llvm;

namespace gpucc::vulkan {

Pointers::Pointers(Shader &S, Function &F)
    : S(S), F(F), Own(S.kernelOf(F)), Layout(F.getDataLayout()),
      Packed(Layout.getIntPtrType(F.getContext())),
      OffsetBits(Packed->getBitWidth() == 64 ? 32 : 26) {
  if (S.HIP)
    Physical = &All.emplace_back(Region{Region::Physical, nullptr, 0});
  if (Own)
    addArguments(*Own);
  expandCopies(F);
  if (Packed->getBitWidth() == 32)
    for (Instruction *I : to_vector(make_filter_range(
             make_pointer_range(instructions(F)), IsaPred<AllocaInst>)))
      keepIdentitiesApart(*cast<AllocaInst>(I));
  splitAccesses(S, F);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<FreezeInst>(I) && I.getType()->isPointerTy())
      replaceAndErase(I, I.getOperand(0));
  findEscapes();
  if (Physical)
    poolEscapes();

  std::vector<Instruction *> Old;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    append_range(Old, make_pointer_range(*Block));
  // Tracing reads the instructions that are about to be replaced.
  for (Instruction *I : Old)
    if (isa<IntToPtrInst, ExtractValueInst>(I) && I->getType()->isPointerTy())
      originsOf(I);
  for (Instruction *I : Old)
    if (I->getType()->isPointerTy())
      Addresses[I] = compute(*I);
  for (Instruction *I : Old)
    replaceUse(*I);
}

/// Only the host knows if a buffer is null, or the same as another.
Value *Pointers::identityOf(IRBuilderBase &B, const Region &R) {
  if (R.Kind != Region::Buffer)
    return B.getInt32(R.Number);
  return S.readConstant(B, *Own, ConstantKind::BufferIdentity, R.Number - 1);
}

/// The identity of the region that \p Pointer points into.
Value *Pointers::identify(IRBuilderBase &B, Value *Pointer) {
  Value *Number = addressOf(Pointer).Number, *Identity = Number;
  if (isa<Constant>(Pointer))
    return Identity;
  for (const Region *R : originsOf(Pointer).Known)
    if (R->Kind == Region::Buffer)
      Identity = B.CreateSelect(B.CreateICmpEQ(Number, B.getInt32(R->Number)),
                                identityOf(B, *R), Identity);
  return Identity;
}

/// The offset has a sign, so that one before an array is less than its start.
Value *Pointers::pack(IRBuilderBase &B, Value *Pointer) {
  if (Physical)
    return addressOf(Pointer).Bits;
  Value *Identity = identify(B, Pointer);
  Value *Base = B.CreateShl(B.CreateZExt(Identity, Packed), OffsetBits);
  return B.CreateAdd(Base, B.CreateSExt(addressOf(Pointer).Offset, Packed));
}

/// Any bits come back as they were when they are packed again.
Address Pointers::unpack(IRBuilderBase &B, Value *Bits, Value *Pointer) {
  Bits = B.CreateZExtOrTrunc(Bits, Packed);
  Value *Half = ConstantInt::get(Packed, uint64_t(1) << (OffsetBits - 1));
  Value *Identity = B.CreateLShr(B.CreateAdd(Bits, Half), OffsetBits);
  Regions Known = Unpacked.lookup(Pointer).Known;
  if (Value *Stored = StoredIdentities.lookup(Pointer))
    Identity = Stored;
  // With one region to choose from, all 32 bits can be its offset.
  else if (Packed->getBitWidth() == 32 && Known.size() == 1)
    Identity = B.CreateSelect(B.CreateIsNull(Bits), B.getInt32(0),
                              identityOf(B, *Known[0]));
  Value *Offset = B.CreateSub(Bits, B.CreateShl(Identity, OffsetBits));
  Value *Number = Identity = B.CreateTrunc(Identity, B.getInt32Ty());
  // The first argument with this buffer need not be among those that are known.
  auto HasUnknownBefore = [&](const Region &R) {
    return any_of(All, [&](Region &Other) {
      return Other.Kind == Region::Buffer && Other.Number < R.Number &&
             !Known.contains(&Other);
    });
  };
  for (const Region *R : Known)
    if (R->Kind == Region::Buffer && HasUnknownBefore(*R))
      Number = B.CreateSelect(B.CreateICmpEQ(Identity, identityOf(B, *R)),
                              B.getInt32(R->Number), Number);
  return {Number, B.CreateTrunc(Physical ? Bits : Offset, B.getInt32Ty()),
          Physical ? Bits : nullptr};
}

Address Pointers::startOf(const Region &R, Value *Origin) const {
  IRBuilder<> B(F.getContext());
  uint64_t Start = Starts.lookup(Origin);
  return {B.getInt32(R.Number), B.getInt32(Start),
          Physical ? B.getInt64(uint64_t(R.Number) << OffsetBits | Start)
                   : nullptr};
}

Address Pointers::addressOf(Value *Pointer) {
  if (auto Known = Addresses.find(Pointer); Known != Addresses.end())
    return Known->second;
  // What is left is an argument or a constant, and needs no instruction.
  IRBuilder<> B(F.getContext());
  APInt Offset(Packed->getBitWidth(), 0);
  Value *Base = Pointer->stripAndAccumulateConstantOffsets(
      Layout, Offset, /*AllowNonInbounds=*/true);
  Address Result = startOf({});
  if (Region *R = regionOf(Base))
    Result = startOf(*R, Base);
  else if (isa<Function>(Base))
    S.Diags.error(*Base, "Vulkan has no function pointers, so the address of " +
                             quotedName(Base->getName()) + " cannot be taken");
  else if (auto *Cast = dyn_cast<ConstantExpr>(Base);
           Cast && isa<ConstantInt>(Cast->getOperand(0)))
    Result = unpack(B, Cast->getOperand(0), Base);
  Result.Offset = B.CreateAdd(Result.Offset, B.getInt32(Offset.getZExtValue()));
  if (Physical)
    Result.Bits = B.CreateAdd(Result.Bits, B.getInt(Offset));
  return Result;
}

Address Pointers::compute(Instruction &Pointer) {
  IRBuilder<> B(&Pointer);
  Type *Word = B.getInt32Ty();
  if (isa<ExtractValueInst>(Pointer)) {
    B.SetInsertPoint(Pointer.getNextNode());
    return unpack(B, B.CreatePtrToInt(&Pointer, Packed), &Pointer);
  }
  Replaced.push_back(&Pointer);
  if (isa<AllocaInst>(Pointer))
    return startOf(*regionOf(&Pointer), &Pointer);
  if (isa<IntToPtrInst>(Pointer))
    return unpack(B, Pointer.getOperand(0), &Pointer);
  if (isa<CastInst>(Pointer))
    return addressOf(Pointer.getOperand(0));
  if (isa<PHINode>(Pointer))
    return {B.CreatePHI(Word, 2), B.CreatePHI(Word, 2),
            Physical ? B.CreatePHI(Packed, 2) : nullptr};
  if (auto *Select = dyn_cast<SelectInst>(&Pointer)) {
    Address True = addressOf(Select->getTrueValue()),
            False = addressOf(Select->getFalseValue());
    return {B.CreateSelect(Select->getCondition(), True.Number, False.Number),
            B.CreateSelect(Select->getCondition(), True.Offset, False.Offset),
            Physical
                ? B.CreateSelect(Select->getCondition(), True.Bits, False.Bits)
                : nullptr};
  }
  auto *GEP = dyn_cast<GEPOperator>(&Pointer);
  if (!GEP) {
    S.Diags.error(Pointer, "Vulkan cannot tell where this pointer points");
    return startOf({});
  }
  Address Result = addressOf(GEP->getPointerOperand());
  MapVector<Value *, APInt> Scaled;
  APInt Fixed(Packed->getBitWidth(), 0);
  GEP->collectOffset(Layout, Packed->getBitWidth(), Scaled, Fixed);
  for (const auto &[Index, Scale] : Scaled)
    Result.Offset = B.CreateAdd(Result.Offset,
                                B.CreateMul(B.CreateSExtOrTrunc(Index, Word),
                                            B.getInt32(Scale.getZExtValue())));
  Result.Offset = B.CreateAdd(Result.Offset, B.getInt32(Fixed.getZExtValue()));
  if (Physical)
    Result.Bits = B.CreateAdd(Result.Bits, emitGEPOffset(&B, Layout, GEP));
  return Result;
}

Value *Pointers::compare(ICmpInst &Compare) {
  IRBuilder<> B(&Compare);
  Address Sides[2];
  Regions Targets[2];
  for (unsigned I : {0, 1}) {
    Sides[I] = addressOf(Compare.getOperand(I));
    Targets[I] = originsOf(Compare.getOperand(I)).Known;
  }
  bool IsInOne = Targets[0].size() == 1 && Targets[0] == Targets[1];
  if (Physical && (!IsInOne || Targets[0][0] == Physical))
    return B.CreateICmp(Compare.getPredicate(), Sides[0].Bits, Sides[1].Bits);
  if (!IsInOne)
    for (unsigned I : {0, 1})
      Sides[I].Number = identify(B, Compare.getOperand(I));
  CmpInst::Predicate Order = Compare.getSignedPredicate();
  Value *Within = B.CreateICmp(
      Order, B.CreateSub(Sides[0].Offset, Sides[1].Offset), B.getInt32(0));
  Value *Between = B.CreateICmp(Order, Sides[0].Number, Sides[1].Number);
  return B.CreateSelect(B.CreateICmpEQ(Sides[0].Number, Sides[1].Number),
                        Within, Between);
}

void Pointers::replaceUse(Instruction &User) {
  if (auto *Phi = dyn_cast<PHINode>(&User);
      Phi && Phi->getType()->isPointerTy()) {
    Address Parts = Addresses[Phi];
    for (auto [Block, Incoming] : zip(Phi->blocks(), Phi->incoming_values())) {
      Address From = addressOf(Incoming);
      cast<PHINode>(Parts.Number)->addIncoming(From.Number, Block);
      cast<PHINode>(Parts.Offset)->addIncoming(From.Offset, Block);
      if (Physical)
        cast<PHINode>(Parts.Bits)->addIncoming(From.Bits, Block);
    }
    return;
  }
  IRBuilder<> B(&User);
  // Inside a struct value, the emitter takes a pointer for its packed form.
  if (isa<InsertValueInst>(User) &&
      User.getOperand(1)->getType()->isPointerTy())
    return User.setOperand(1, B.CreateIntToPtr(pack(B, User.getOperand(1)),
                                               User.getOperand(1)->getType()));

  Value *New = nullptr;
  auto *Call = dyn_cast<CallInst>(&User);
  if (IdentityCasts.contains(&User)) {
    New = identify(B, User.getOperand(0));
  } else if (takesOnlyAlignment(User)) {
    New = B.CreateTrunc(addressOf(User.getOperand(0)).Offset, User.getType());
  } else if (isa<PtrToIntInst>(User)) {
    New = B.CreateZExtOrTrunc(pack(B, User.getOperand(0)), User.getType());
  } else if (isa<ICmpInst>(User) &&
             User.getOperand(0)->getType()->isPointerTy()) {
    New = compare(cast<ICmpInst>(User));
  } else if (Call && Call->getCalledOperand()->getName() == SpaceOfPointer) {
    Value *Number = addressOf(Call->getArgOperand(0)).Number;
    New = B.getInt32(Physical ? GlobalSpace : GenericSpace);
    for (const Region *R :
         targetsOf(Call->getArgOperand(0), User).value_or(Regions()))
      New = B.CreateSelect(B.CreateICmpEQ(Number, B.getInt32(R->Number)),
                           B.getInt32(R->addressSpace()), New);
  } else {
    return;
  }
  User.replaceAllUsesWith(New);
  Replaced.push_back(&User);
}

void Pointers::store(Constant *Value, uint64_t Offset, std::string &Bytes) {
  Type *T = Value->getType();
  if (Value->isNullValue() || isa<UndefValue>(Value))
    return;
  if (T->isAggregateType() || T->isVectorTy()) {
    auto *Struct = dyn_cast<StructType>(T);
    for (unsigned I = 0; Constant *Part = Value->getAggregateElement(I); ++I)
      store(Part,
            Offset + (Struct
                          ? Layout.getStructLayout(Struct)->getElementOffset(I)
                          : I * Layout.getTypeAllocSize(Part->getType())),
            Bytes);
    return;
  }
  IRBuilder<> B(F.getContext());
  if (auto *Cast = dyn_cast<PtrToIntOperator>(Value); Cast || T->isPointerTy())
    Value = cast<Constant>(pack(B, Cast ? Cast->getOperand(0) : Value));
  Value = ConstantFoldConstant(Value, Layout);
  if (!isa<ConstantInt, ConstantFP>(Value))
    return S.Diags.error(F, "Vulkan cannot compute with an address in the "
                            "initialiser of a constant");
  APInt Bits = isa<ConstantFP>(Value)
                   ? cast<ConstantFP>(Value)->getValue().bitcastToAPInt()
                   : cast<ConstantInt>(Value)->getValue();
  uint64_t Size = Layout.getTypeStoreSize(T);
  StoreIntToMemory(Bits.zextOrTrunc(8 * Size),
                   reinterpret_cast<uint8_t *>(&Bytes[Offset]), Size);
}

std::string Pointers::contentsOf(const Region &Table) {
  std::string Bytes(Table.Size, '\0');
  store(cast<GlobalVariable>(Table.Origin)->getInitializer(), 0, Bytes);
  return Bytes;
}

void Pointers::erasePointers() {
  for (Instruction *I : Replaced)
    replaceAndErase(*I, PoisonValue::get(I->getType()));
}

} // namespace gpucc::vulkan
