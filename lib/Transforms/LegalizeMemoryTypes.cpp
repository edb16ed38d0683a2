// Describes memory with types that SPIR-V has, without moving a byte.
//
// A bit-field unit (i24), an __int128, a bool or an odd vector in memory
// becomes an array of bytes, and a zero-length array disappears. A struct
// around one becomes packed, with its padding spelled out. Addresses into such
// a type are computed in bytes.
//
// Needs constant expressions folded. Leaves no such type in a variable, a
// parameter attribute or an address computation. Loads and stores of them are
// left to the passes that follow.

#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace gpucc {
namespace {

class MemoryLegalizer {
public:
  explicit MemoryLegalizer(Module &M)
      : M(M), Layout(M.getDataLayout()), Byte(Type::getInt8Ty(M.getContext())) {
  }

  void run();

private:
  bool isLegal(Type *T);
  Type *legalType(Type *T) {
    return isLegal(T) ? T : legalConstant(PoisonValue::get(T))->getType();
  }
  /// Like legalType, but for a whole object, which cannot be empty.
  Type *objectType(Type *T) {
    return isLegal(T) || Layout.getTypeAllocSize(T) ? legalType(T) : Byte;
  }
  Constant *legalConstant(Constant *C);
  Constant *legalStruct(Constant *C);
  Constant *legalArray(Constant *C);
  Constant *bytesOf(Constant *C);
  Constant *legalAddress(Constant *C);
  AttributeList legalAttributes(AttributeList List, unsigned Count);
  void legalize(GlobalVariable &Variable);
  void legalize(Instruction &I);

  Module &M;
  const DataLayout &Layout;
  Type *Byte;
  DenseMap<Type *, bool> Legal;
  DenseMap<Constant *, Constant *> Addresses;
};

} // namespace

bool MemoryLegalizer::isLegal(Type *T) {
  if (!T->isAggregateType())
    return !isOddType(T, widestInteger(Layout)) && !isBoolean(T);
  if (auto Known = Legal.find(T); Known != Legal.end())
    return Known->second;
  bool Result = !(T->isArrayTy() && T->getArrayNumElements() == 0) &&
                all_of(T->subtypes(), [&](Type *E) { return isLegal(E); });
  return Legal[T] = Result;
}

Constant *MemoryLegalizer::bytesOf(Constant *C) {
  uint64_t Size = Layout.getTypeAllocSize(C->getType());
  auto *Bytes = ArrayType::get(Byte, Size);
  if (isa<UndefValue>(C))
    return UndefValue::get(Bytes);
  // Constant folding reads whole bytes only.
  if (auto *Integer = dyn_cast<ConstantInt>(C))
    C = ConstantInt::get(M.getContext(), Integer->getValue().zext(8 * Size));
  // It also must not be asked for the padding after a vector's last lane.
  uint64_t Stored = Layout.getTypeStoreSize(C->getType());
  SmallVector<Constant *> Elements;
  for (uint64_t I = 0; I < Size; ++I) {
    Constant *Element =
        I < Stored ? ConstantFoldLoadFromConst(C, Byte, APInt(64, I), Layout)
                   : nullptr;
    Elements.push_back(Element ? Element : UndefValue::get(Byte));
  }
  return ConstantArray::get(Bytes, Elements);
}

Constant *MemoryLegalizer::legalStruct(Constant *C) {
  const StructLayout *Offsets =
      Layout.getStructLayout(cast<StructType>(C->getType()));
  SmallVector<Constant *> Members;
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset) {
    if (Offset > End)
      Members.push_back(
          Constant::getNullValue(ArrayType::get(Byte, Offset - End)));
  };
  for (auto [Index, Offset] : enumerate(Offsets->getMemberOffsets())) {
    Constant *Member = C->getAggregateElement(Index);
    uint64_t Size = Layout.getTypeAllocSize(Member->getType());
    if (!Size)
      continue;
    PadTo(Offset);
    Members.push_back(legalConstant(Member));
    End = Offset + Size;
  }
  PadTo(Offsets->getSizeInBytes());
  return ConstantStruct::getAnon(M.getContext(), Members, /*Packed=*/true);
}

Constant *MemoryLegalizer::legalArray(Constant *C) {
  uint64_t Count = C->getType()->getArrayNumElements();
  auto *T =
      ArrayType::get(legalType(C->getType()->getArrayElementType()), Count);
  if (isa<UndefValue>(C))
    return UndefValue::get(T);
  if (C->isNullValue())
    return Constant::getNullValue(T);
  SmallVector<Constant *> Elements;
  for (uint64_t I = 0; I < Count; ++I)
    Elements.push_back(legalConstant(C->getAggregateElement(I)));
  return ConstantArray::get(T, Elements);
}

Constant *MemoryLegalizer::legalConstant(Constant *C) {
  Type *T = C->getType();
  if (isLegal(T))
    return C;
  if (T->isStructTy())
    return legalStruct(C);
  return T->isArrayTy() ? legalArray(C) : bytesOf(C);
}

/// Rewrites the address computations inside a constant.
Constant *MemoryLegalizer::legalAddress(Constant *C) {
  if (!isa<ConstantExpr, ConstantAggregate>(C))
    return C;
  if (Constant *Known = Addresses.lookup(C))
    return Known;

  SmallVector<Constant *> Operands;
  for (Value *Operand : C->operands())
    Operands.push_back(legalAddress(cast<Constant>(Operand)));
  Type *T = C->getType();
  Constant *Result = nullptr;
  if (auto *GEP = dyn_cast<GEPOperator>(C);
      GEP && !isLegal(GEP->getSourceElementType())) {
    APInt Offset(Layout.getIndexTypeSizeInBits(T), 0);
    if (GEP->accumulateConstantOffset(Layout, Offset))
      Result = ConstantExpr::getGetElementPtr(
          Byte, Operands[0], ConstantInt::get(M.getContext(), Offset));
  }
  if (Result)
    return Addresses[C] = Result;
  if (auto *Expression = dyn_cast<ConstantExpr>(C))
    Result = Expression->getWithOperands(Operands);
  else if (auto *Struct = dyn_cast<StructType>(T))
    Result = ConstantStruct::get(Struct, Operands);
  else if (auto *Array = dyn_cast<ArrayType>(T))
    Result = ConstantArray::get(Array, Operands);
  else
    Result = ConstantVector::get(Operands);
  return Addresses[C] = Result;
}

AttributeList MemoryLegalizer::legalAttributes(AttributeList List,
                                               unsigned Count) {
  for (unsigned I = 0; I < Count; ++I)
    for (Attribute::AttrKind Kind :
         {Attribute::ByVal, Attribute::StructRet, Attribute::ByRef}) {
      Attribute Old = List.getParamAttr(I, Kind);
      if (!Old.isValid() || isLegal(Old.getValueAsType()))
        continue;
      // Runtimes take a by-value kernel argument only as a struct.
      Type *New = objectType(Old.getValueAsType());
      List = List.replaceAttributeTypeAtIndex(
          M.getContext(), AttributeList::FirstArgIndex + I, Kind,
          New->isStructTy() ? New : StructType::get(New));
    }
  return List;
}

void MemoryLegalizer::legalize(GlobalVariable &Variable) {
  Type *T = Variable.getValueType();
  if (isLegal(T))
    return;
  Constant *Initializer = nullptr;
  if (Variable.hasInitializer())
    Initializer = Layout.getTypeAllocSize(T)
                      ? legalConstant(Variable.getInitializer())
                      : UndefValue::get(Byte);
  auto *New = new GlobalVariable(M, objectType(T), Variable.isConstant(),
                                 Variable.getLinkage(), Initializer, "",
                                 &Variable, Variable.getThreadLocalMode(),
                                 Variable.getAddressSpace());
  New->copyAttributesFrom(&Variable);
  New->setAlignment(Layout.getValueOrABITypeAlignment(Variable.getAlign(), T));
  New->takeName(&Variable);
  Variable.replaceAllUsesWith(New);
  Variable.eraseFromParent();
}

/// The translator guesses what such pointers point to at each use, and can
/// guess differently for the array and for the struct around it.
static bool holdsPointerArray(Type *T) {
  return (T->isArrayTy() && T->getArrayElementType()->isPointerTy()) ||
         (T->isAggregateType() && any_of(T->subtypes(), holdsPointerArray));
}

void MemoryLegalizer::legalize(Instruction &I) {
  for (Use &Operand : I.operands())
    if (auto *C = dyn_cast<Constant>(Operand))
      Operand = legalAddress(C);

  if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
    // SPIR-V has no variable with a count.
    auto *Count = dyn_cast<ConstantInt>(Slot->getArraySize());
    if (Count && !Count->isOne()) {
      Slot->setAllocatedType(
          ArrayType::get(Slot->getAllocatedType(), Count->getZExtValue()));
      Slot->setOperand(0, ConstantInt::get(Count->getType(), 1));
    }
    Slot->setAllocatedType(objectType(Slot->getAllocatedType()));
  } else if (auto *Call = dyn_cast<CallBase>(&I)) {
    Call->setAttributes(
        legalAttributes(Call->getAttributes(), Call->arg_size()));
  } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I);
             GEP && (!isLegal(GEP->getSourceElementType()) ||
                     holdsPointerArray(GEP->getSourceElementType()))) {
    IRBuilder<> B(GEP);
    replaceAndErase(*GEP, B.CreatePtrAdd(GEP->getPointerOperand(),
                                         emitGEPOffset(&B, Layout, GEP)));
  }
}

void MemoryLegalizer::run() {
  for (GlobalVariable &Variable : make_early_inc_range(M.globals()))
    legalize(Variable);
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer())
      Variable.setInitializer(legalAddress(Variable.getInitializer()));
  for (Function &F : M)
    F.setAttributes(legalAttributes(F.getAttributes(), F.arg_size()));
  for (Instruction *I : instructionsOf(M))
    legalize(*I);
}

PreservedAnalyses LegalizeMemoryTypesPass::run(Module &M,
                                               ModuleAnalysisManager &) {
  MemoryLegalizer(M).run();
  return PreservedAnalyses::none();
}

} // namespace gpucc
