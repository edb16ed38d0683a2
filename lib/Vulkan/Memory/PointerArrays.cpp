// Gives a private array of pointers a second array, for their regions.
//
// A pointer of 32 bits has no room for both the identity of a buffer and an
// offset into it. Where nothing but loads and stores of pointers can reach an
// array, as in `float *planes[] = {r, g, b}`, the identities are kept apart.

#include "Pointers.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc::vulkan {

static bool isPointerAccess(const Use &Address, Type *Word) {
  const auto *I = cast<Instruction>(Address.getUser());
  if (isa<LoadInst>(I))
    return I->getType()->isPointerTy();
  const auto *Store = dyn_cast<StoreInst>(I);
  if (!Store || Address.getOperandNo() != Store->getPointerOperandIndex())
    return false;
  // Null pointers may have been set as words.
  const Value *Stored = Store->getValueOperand();
  return Stored->getType()->isPointerTy() ||
         Stored == Constant::getNullValue(Word);
}

/// \p Slot and all that uses its address, each after its operand. Empty unless
/// that is only to load and store pointers.
static SmallVector<Instruction *> usersOfArray(AllocaInst &Slot, Type *Word) {
  SmallVector<Instruction *> All = {&Slot};
  for (size_t Next = 0; Next < All.size(); ++Next) {
    if (isa<LoadInst, StoreInst>(All[Next]))
      continue;
    for (Use &U : All[Next]->uses()) {
      if (!isa<GetElementPtrInst, AddrSpaceCastInst>(U.getUser()) &&
          !isPointerAccess(U, Word))
        return {};
      All.push_back(cast<Instruction>(U.getUser()));
    }
  }
  return All;
}

void Pointers::keepIdentitiesApart(AllocaInst &Slot) {
  SmallVector<Instruction *> Users = usersOfArray(Slot, Packed);
  if (none_of(Users, IsaPred<LoadInst>))
    return;
  DenseMap<Value *, Value *> Twins;
  for (Instruction *I : Users) {
    IRBuilder<> B(I);
    if (auto *Load = dyn_cast<LoadInst>(I)) {
      Value *Identity = B.CreateLoad(Packed, Twins[Load->getPointerOperand()]);
      Value *Bits = B.CreateAlignedLoad(Packed, Load->getPointerOperand(),
                                        Load->getAlign(), Load->isVolatile());
      Value *Pointer = B.CreateIntToPtr(Bits, Load->getType());
      StoredIdentities[Pointer] = Identity;
      replaceAndErase(*Load, Pointer);
    } else if (auto *Store = dyn_cast<StoreInst>(I)) {
      Value *Stored = Store->getValueOperand();
      if (Stored->getType()->isPointerTy())
        IdentityCasts.insert(Stored =
                                 B.Insert(new PtrToIntInst(Stored, Packed)));
      B.CreateStore(Stored, Twins[Store->getPointerOperand()]);
    } else {
      Instruction *Twin = B.Insert(I->clone());
      if (I != &Slot)
        Twin->setOperand(0, Twins[I->getOperand(0)]);
      Twins[I] = Twin;
    }
  }
}

} // namespace gpucc::vulkan
