// Finds a function's regions, and which of them each pointer may point into.

#include "Pointers.h"
#include "gpucc/Transforms/Divergence.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace gpucc::vulkan {

unsigned Region::addressSpace() const {
  return Origin ? Origin->getType()->getPointerAddressSpace() : GlobalSpace;
}

/// The optimiser works this out, and without it the argument is copied.
static bool isOnlyRead(const Argument &A) { return A.onlyReadsMemory(); }

static SmallVector<const Value *, 4> objectsOf(const Value *Pointer) {
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  return Objects;
}

/// The work-items that read a push constant together have to agree on its
/// place. These are the objects for which they may not.
static SmallPtrSet<const Value *, 4> readAtOwnPlaces(Function &F) {
  SmallPtrSet<const Value *, 4> Found;
  auto Structs = make_filter_range(
      F.args(), [](const Argument &A) { return A.hasByValAttr(); });
  if (Structs.empty())
    return Found;
  // The analysis would take what is read from a changed struct for uniform.
  std::vector<Value *> Addresses;
  if (all_of(Structs, isOnlyRead))
    Addresses = divergentReads(F);
  else
    append_range(Addresses, make_pointer_range(Structs));
  for (const Value *Address : Addresses)
    for (const Value *Object : objectsOf(Address))
      Found.insert(Object);
  return Found;
}

/// Plain data is one region for each block, and an argument an offset in that.
void Pointers::addArguments(Kernel &K) {
  if (K.Launch)
    return addArgumentBlock(K, readAtOwnPlaces(F));
  IRBuilder<> B(&*F.getEntryBlock().getFirstInsertionPt());
  auto Add = [&](decltype(Region::Kind) Kind, Value *Origin, size_t Index) {
    return &All.emplace_back(Region{Kind, Origin, uint32_t(Index + 1), 0,
                                    &K.Interface->Arguments[Index]});
  };
  SmallPtrSet<const Value *, 4> Scattered;
  if (S.Opts.Arguments == PlainData::PushConstants)
    Scattered = readAtOwnPlaces(F);
  Region *Block = nullptr;
  for (auto [Index, P, A] : enumerate(K.Interface->Arguments, K.Arguments)) {
    const TypeLayout &Type = S.Interface.typeOf(P);
    TypeId Sent = Type.Kind == TypeKind::Pointer ? Type.Element : P.Type;
    HasHostPointers |= !pointersInside(S.Interface, Sent).empty();
    if (Type.Kind == TypeKind::Pointer)
      ByOrigin[A] =
          Add(P.Bound->Kind == ResourceKind::Workgroup ? Region::Local
                                                       : Region::Buffer,
              A, Index);
    if (!Type.isPlainData())
      continue;

    if (!Block || S.Opts.Arguments == PlainData::Separate) {
      // It stands for the block's address until the pointers go.
      AllocaInst *Origin = B.CreateAlloca(B.getInt8Ty());
      Block = ByOrigin[Origin] = Add(Region::PlainData, Origin, Index);
    }
    Block->Size = P.Bound->Offset + Type.Size;
    if (!A || A->use_empty())
      continue;
    Value *Place = B.CreatePtrAdd(Block->Origin, B.getInt32(P.Bound->Offset));
    Align Alignment(Type.Align);
    if (!A->getType()->isPointerTy()) {
      Place = B.CreateAlignedLoad(A->getType(), Place, Alignment);
    } else if (!isOnlyRead(*A) || Scattered.contains(A)) {
      Value *Copy = B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Type.Size));
      B.CreateMemCpy(Copy, Alignment, Place, Alignment, Type.Size);
      Place = Copy;
    }
    A->replaceAllUsesWith(Place);
  }
}

uint32_t Pointers::nextNumber() const {
  return (Physical ? offload::LogicalPointerTag << 24 : 0) + All.size() + 1 +
         (Own ? Own->Arguments.size() : 0);
}

Region *Pointers::regionOf(Value *Origin) {
  if (Region *Known = ByOrigin.lookup(Origin))
    return Known;
  Region New = {Region::Private, Origin, nextNumber()};
  auto *Global = dyn_cast<GlobalVariable>(Origin);
  if (auto *Slot = dyn_cast<AllocaInst>(Origin)) {
    New.Size = *Slot->getAllocationSize(Layout);
  } else if (Global) {
    New.Kind = Global->getAddressSpace() == LocalSpace  ? Region::Local
               : Global->getName() == PushConstantsName ? Region::PlainData
                                                        : Region::Table;
    if (Global->getName().starts_with(HiddenPrefix))
      New.Kind = Region::Hidden;
    if (Global->getValueType()->isSized())
      New.Size = Layout.getTypeAllocSize(Global->getValueType());
  } else {
    return nullptr;
  }
  Region *Added = ByOrigin[Origin] = &All.emplace_back(New);
  if (Global && Global->hasInitializer())
    addEscapes(Global->getInitializer());
  return Added;
}

void Pointers::addEscapes(Constant *Initializer) {
  if (Region *R = regionOf(Initializer))
    R->Escapes = true;
  else if (!isa<GlobalValue>(Initializer))
    for (Value *Part : Initializer->operands())
      addEscapes(cast<Constant>(Part));
}

void Pointers::findEscapes() {
  auto Mark = [&](Value *Pointer, bool Region::*Flag) {
    for (const Value *Object : objectsOf(Pointer))
      if (Region *R = regionOf(const_cast<Value *>(Object)))
        R->*Flag = true;
  };
  for (Instruction &I : instructions(F)) {
    for (Value *Operand : I.operands()) {
      regionOf(Operand);
      if (isa<PtrToIntInst, InsertValueInst>(I) && !takesOnlyAlignment(I) &&
          Operand->getType()->isPointerTy())
        Mark(Operand, &Region::Escapes);
    }
    if (auto *Store = dyn_cast<StoreInst>(&I);
        Store && isa<PtrToIntInst>(Store->getValueOperand()))
      Mark(Store->getPointerOperand(), &Region::HoldsPointers);
  }
}

/// Follows the integer that a pointer is made of back to pointers, or to
/// memory.
void Pointers::traceInteger(Value *Pointer, Origins &Found) {
  SmallSetVector<Value *, 8> Steps;
  Steps.insert(Pointer);
  bool MayBeAny = false, IsFromHost = false;
  for (size_t Next = 0; Next < Steps.size(); ++Next) {
    auto *I = dyn_cast<Instruction>(Steps[Next]);
    // These make an index or a size, and no address.
    if (!I || isa<ZExtInst, SExtInst>(I) || I->getOpcode() == Instruction::Mul)
      continue;
    if (isa<PtrToIntInst>(I)) {
      Origins Source = originsOf(I->getOperand(0));
      Found.Known.set_union(Source.Known);
      Found.IsForeign |= Source.IsForeign;
    } else if (isa<IntToPtrInst, BinaryOperator, PHINode, FreezeInst,
                   SelectInst>(I)) {
      Steps.insert(I->value_op_begin() + isa<SelectInst>(I), I->value_op_end());
    } else if (auto *Load = dyn_cast<LoadInst>(I)) {
      for (const Region *R : originsOf(Load->getPointerOperand()).Known) {
        bool IsHosts = R->Kind == Region::Buffer ||
                       R->Kind == Region::PlainData ||
                       (HasHostPointers && R->Kind != Region::Table);
        // A pointer among the variables may be from an earlier launch.
        (R->Kind == Region::Hidden || (IsHosts && !R->HoldsPointers)
             ? IsFromHost
             : MayBeAny) = true;
      }
    } else {
      MayBeAny = true;
    }
  }
  Found.IsForeign |= IsFromHost && Found.Known.empty();
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  if (Physical) {
    // It may have been put together from halves, as by a shuffle.
    MayBeAny |= !IsFromHost && Found.Known.empty();
    if (MayBeAny || IsFromHost)
      Found.Known.insert(Physical);
    Found.IsForeign = false;
  }
  for (Region &R : All)
    if (MayBeAny && R.Escapes &&
        (Space == GenericSpace || Space == R.addressSpace()))
      Found.Known.insert(&R);
}

Pointers::Origins Pointers::originsOf(Value *Pointer) {
  Origins Found;
  for (const Value *Source : objectsOf(Pointer)) {
    auto *Object = const_cast<Value *>(Source);
    if (Region *R = regionOf(Object)) {
      Found.Known.insert(R);
      continue;
    }
    if (isa<ConstantPointerNull, UndefValue>(Object))
      continue;
    if (Physical &&
        Object->getType()->getPointerAddressSpace() == GlobalSpace) {
      Found.Known.insert(Physical);
      continue;
    }
    if (!Unpacked.contains(Object)) {
      // In a cycle, such as that of a linked list, it may be any that escapes.
      Origins Traced, &Any = Unpacked[Object];
      for (Region &R : All)
        if (R.Escapes || &R == Physical)
          Any.Known.insert(&R);
      traceInteger(Object, Traced);
      Traced.IsForeign |= Traced.Known.empty();
      Traced.IsAmbiguous =
          Traced.Known.size() > 1 && !StoredIdentities.contains(Object);
      Unpacked[Object] = std::move(Traced);
    }
    const Origins &Traced = Unpacked[Object];
    Found.Known.set_union(Traced.Known);
    Found.IsForeign |= Traced.IsForeign;
    Found.IsAmbiguous |= Traced.IsAmbiguous;
  }
  return Found;
}

std::optional<Regions> Pointers::targetsOf(Value *Pointer,
                                           const Instruction &User) {
  Origins Found = originsOf(Pointer);
  auto Fail = [&](const Twine &Message) {
    S.Diags.error(User, Message);
    return std::nullopt;
  };
  if (Found.IsForeign)
    return Fail(
        "Vulkan cannot follow a pointer that comes from the host or from "
        "a plain number; pass its buffer as an argument, and an index into it");
  for (const Region *R : Found.Known) {
    const auto *Global = dyn_cast_or_null<GlobalVariable>(R->Origin);
    if (Global && Global->isDeclaration() && R->Kind != Region::PlainData &&
        R->Kind != Region::Hidden)
      return Fail("undefined variable " + quotedName(Global->getName()));
    if (R->Kind == Region::Table && !Global->isConstant())
      return Fail(
          "with --clspv-reflection, no variable outlives a launch; make " +
          quotedName(Global->getName()) + " constant, or pass it as a buffer");
    if (Found.IsAmbiguous && Packed->getBitWidth() == 32 &&
        (R->Kind == Region::Buffer || R->Number >> (32 - OffsetBits)))
      return Fail(
          "this pointer has been in memory or in an integer, and 32 bits "
          "cannot tell which buffer it points to; compile with "
          "--target=spirv64");
  }
  // It takes every number that is not another's.
  if (Found.Known.remove(Physical))
    Found.Known.insert(Physical);
  return Found.Known;
}

} // namespace gpucc::vulkan
