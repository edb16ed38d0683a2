// Builds at run time each constant that holds the address of local memory.
//
// For `local float *buffers[2] = {a, b}`, Clang copies from a constant table.
// No target can store such a table, since local memory gets its address only
// when a work-group starts. Each function that reads one gets a private copy.
//
// Needs IR from before the optimiser. Leaves no initialiser that names local
// memory.

#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace gpucc {

/// The variables whose initial value holds the address of a local one. AMDGPU
/// has the same number for that address space.
static SmallSetVector<GlobalVariable *, 4> findTables(Module &M) {
  SmallSetVector<Constant *, 16> Holders;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == LocalSpace)
      Holders.insert(&Variable);
  SmallSetVector<GlobalVariable *, 4> Tables;
  for (size_t I = 0; I < Holders.size(); ++I)
    for (User *U : Holders[I]->users()) {
      auto *Table = dyn_cast<GlobalVariable>(U);
      if (Table && !Table->hasAppendingLinkage())
        Tables.insert(Table);
      else if (!Table && isa<Constant>(U))
        Holders.insert(cast<Constant>(U));
    }
  return Tables;
}

static void storeParts(IRBuilderBase &B, Constant &Whole, Value *Address,
                       Align Alignment) {
  Type *T = Whole.getType();
  if (!T->isAggregateType())
    return (void)B.CreateAlignedStore(&Whole, Address, Alignment);
  const DataLayout &Layout = B.GetInsertBlock()->getDataLayout();
  for (unsigned I = 0; Constant *Part = Whole.getAggregateElement(I); ++I) {
    uint64_t Offset =
        Layout.getIndexedOffsetInType(T, {B.getInt32(0), B.getInt32(I)});
    storeParts(B, *Part, B.CreateConstInBoundsGEP2_32(T, Address, 0, I),
               commonAlignment(Alignment, Offset));
  }
}

/// Has \p Old read through \p New, which is in another address space. Returns
/// false if the address is kept, or handed on, in the space that it had.
static bool redirect(Use &Old, Value *New) {
  auto *Reader = cast<Instruction>(Old.getUser());
  IRBuilder<> B(Reader);
  if (isa<LoadInst>(Reader)) {
    Old.set(New);
  } else if (auto *Copy = dyn_cast<MemTransferInst>(Reader)) {
    B.CreateMemCpy(Copy->getRawDest(), Copy->getDestAlign(), New,
                   Copy->getSourceAlign(), Copy->getLength(),
                   Copy->isVolatile());
    Copy->eraseFromParent();
  } else if (isa<AddrSpaceCastInst>(Reader)) {
    replaceAndErase(*Reader, B.CreateAddrSpaceCast(New, Reader->getType()));
  } else if (auto *Part = dyn_cast<GetElementPtrInst>(Reader)) {
    Value *NewPart = B.CreateGEP(Part->getSourceElementType(), New,
                                 SmallVector<Value *>(Part->indices()));
    for (Use &U : make_early_inc_range(Part->uses()))
      if (!redirect(U, NewPart))
        return false;
    Part->eraseFromParent();
  } else {
    return false;
  }
  return true;
}

static bool buildInEachReader(GlobalVariable &Table) {
  convertUsersOfConstantsToInstructions(&Table);
  DenseMap<Function *, AllocaInst *> Copies;
  for (Use &U : make_early_inc_range(Table.uses())) {
    auto *Reader = dyn_cast<Instruction>(U.getUser());
    if (!Reader)
      return false;
    AllocaInst *&Copy = Copies[Reader->getFunction()];
    if (!Copy) {
      BasicBlock &Entry = Reader->getFunction()->front();
      IRBuilder<> B(&Entry, Entry.begin());
      Copy = B.CreateAlloca(Table.getValueType());
      Copy->setAlignment(Table.getDataLayout().getPreferredAlign(&Table));
      B.SetInsertPointPastAllocas(Entry.getParent());
      storeParts(B, *Table.getInitializer(), Copy, Copy->getAlign());
    }
    if (!redirect(U, Copy))
      return false;
  }
  return true;
}

PreservedAnalyses BuildLocalTablesPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  for (GlobalVariable *Table : findTables(M)) {
    if (Table->isConstant() && buildInEachReader(*Table))
      Table->eraseFromParent();
    else
      Diags.error(*Table, "the initial value of " +
                              quotedName(Table->getName()) +
                              " holds an address in local memory, which each "
                              "work-group has its own of; make it an automatic "
                              "variable");
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
