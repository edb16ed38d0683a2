// Evaluates the constant expressions that unoptimised IR is left with.
//
// The translator makes them specialisation constants, in the wrong order, and
// of types that the other passes would have removed from an instruction.
//
// Needs nothing. Leaves only expressions that depend on an address, and in
// initialisers, no address computation.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;

namespace gpucc {

/// In an initialiser the translator scales an offset by the type of the
/// variable, whatever type the address computation names. The module is valid,
/// and points to the wrong place. Integer arithmetic has no type to mistake.
static Constant *asInteger(Constant *Address, const DataLayout &Layout) {
  if (auto *Cast = dyn_cast<AddrSpaceCastOperator>(Address))
    return ConstantExpr::getAddrSpaceCast(
        asInteger(cast<Constant>(Cast->getPointerOperand()), Layout),
        Cast->getType());
  auto *GEP = dyn_cast<GEPOperator>(Address);
  APInt Offset(Layout.getIndexTypeSizeInBits(Address->getType()), 0);
  if (!GEP || !GEP->accumulateConstantOffset(Layout, Offset))
    return Address;
  Constant *Base = asInteger(cast<Constant>(GEP->getPointerOperand()), Layout);
  if (Offset.isZero())
    return Base;
  Constant *Bytes = ConstantInt::get(Address->getContext(), Offset);
  return ConstantExpr::getIntToPtr(
      ConstantExpr::getAdd(ConstantExpr::getPtrToInt(Base, Bytes->getType()),
                           Bytes),
      Address->getType());
}

static Constant *fold(Constant *C, const DataLayout &Layout) {
  if (C->getType()->isPointerTy())
    return asInteger(C, Layout);
  if (auto *Number = dyn_cast<PtrToIntOperator>(C))
    return ConstantExpr::getPtrToInt(
        fold(cast<Constant>(Number->getPointerOperand()), Layout),
        C->getType());
  if (!C->getType()->isAggregateType() || !isa<ConstantAggregate>(C))
    return ConstantFoldConstant(C, Layout);
  // LLVM's folder does not look into structs and arrays.
  SmallVector<Constant *> Members;
  for (Value *Member : C->operands())
    Members.push_back(fold(cast<Constant>(Member), Layout));
  if (auto *Struct = dyn_cast<StructType>(C->getType()))
    return ConstantStruct::get(Struct, Members);
  return ConstantArray::get(cast<ArrayType>(C->getType()), Members);
}

/// In IR that gives poison, and may stand in code that never runs. In SPIR-V it
/// is invalid.
static bool namesMissingLane(const Instruction &I) {
  if (!isa<ExtractElementInst, InsertElementInst>(I))
    return false;
  const auto *Lane =
      dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
  const auto *Vector = dyn_cast<FixedVectorType>(I.getOperand(0)->getType());
  return Lane && Vector && Lane->uge(Vector->getNumElements());
}

PreservedAnalyses FoldConstantsPass::run(Module &M, ModuleAnalysisManager &) {
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer())
      Variable.setInitializer(
          fold(Variable.getInitializer(), M.getDataLayout()));
  for (Instruction *I : instructionsOf(M)) {
    for (Use &Operand : I->operands())
      if (isa<ConstantExpr, ConstantAggregate>(Operand) &&
          !Operand->getType()->isPointerTy())
        Operand = fold(cast<Constant>(Operand), M.getDataLayout());
    if (namesMissingLane(*I))
      replaceAndErase(*I, PoisonValue::get(I->getType()));
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
