// Expands copies and fills, and splits loads and stores.
//
// Needs nothing. Leaves no copy but one that may overlap, and no constant
// expression that names a variable in a function.

#include "Accesses.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace gpucc::vulkan {
namespace {

/// Takes one load or store apart.
class Splitter {
public:
  explicit Splitter(Instruction &Access)
      : B(&Access), Layout(Access.getDataLayout()),
        Base(getLoadStorePointerOperand(&Access)),
        Alignment(getLoadStoreAlignment(&Access)),
        IsVolatile(Access.isVolatile()) {}

  bool isSimple(Type *T, uint64_t Offset) const;
  /// Stores \p Stored, or if that is null returns a load.
  Value *access(Type *T, uint64_t Offset, Value *Stored);

private:
  Value *accessAs(Type *T, Type *As, uint64_t Offset, Value *Stored);
  Value *accessMembers(Type *T, uint64_t Offset, Value *Stored);
  Value *accessLanes(FixedVectorType *T, uint64_t Offset, Value *Stored);

  IRBuilder<> B;
  const DataLayout &Layout;
  Value *Base;
  Align Alignment;
  bool IsVolatile;
};

} // namespace

bool Splitter::isSimple(Type *T, uint64_t Offset) const {
  if (!T->isIntOrIntVectorTy() && !T->isFPOrFPVectorTy())
    return false;
  uint64_t Bits = Layout.getTypeSizeInBits(T);
  return (T->isVectorTy()
              ? T->getScalarSizeInBits() == 32 && (Bits == 64 || Bits == 128)
              : is_contained({8U, 16U, 32U, 64U}, Bits)) &&
         commonAlignment(Alignment, Offset) >= Bits / 8;
}

Value *Splitter::accessAs(Type *T, Type *As, uint64_t Offset, Value *Stored) {
  if (Stored)
    // A variable's address has to become an instruction, and not a constant.
    return access(As, Offset,
                  T->isPointerTy() ? B.Insert(new PtrToIntInst(Stored, As))
                                   : B.CreateBitCast(Stored, As));
  return B.CreateBitOrPointerCast(access(As, Offset, nullptr), T);
}

Value *Splitter::accessMembers(Type *T, uint64_t Offset, Value *Stored) {
  auto *Struct = dyn_cast<StructType>(T);
  Value *Whole = PoisonValue::get(T);
  for (unsigned I = 0;
       I < (Struct ? Struct->getNumElements() : T->getArrayNumElements());
       ++I) {
    Type *Member = T->getContainedType(Struct ? I : 0);
    uint64_t At = Struct ? Layout.getStructLayout(Struct)->getElementOffset(I)
                         : I * Layout.getTypeAllocSize(Member);
    Value *Part = access(Member, Offset + At,
                         Stored ? B.CreateExtractValue(Stored, I) : nullptr);
    if (!Stored)
      Whole = B.CreateInsertValue(Whole, Part, I);
  }
  return Whole;
}

Value *Splitter::accessLanes(FixedVectorType *T, uint64_t Offset,
                             Value *Stored) {
  Type *Lane = T->getElementType(), *Four = FixedVectorType::get(Lane, 4);
  unsigned Step =
      T->getNumElements() % 4 == 0 && isSimple(Four, Offset) ? 4 : 1;
  Value *Whole = PoisonValue::get(T);
  for (int I = 0; I < int(T->getNumElements()); I += Step) {
    Value *Part = !Stored ? nullptr
                  : Step == 1
                      ? B.CreateExtractElement(Stored, I)
                      : B.CreateShuffleVector(Stored, {I, I + 1, I + 2, I + 3});
    Part = access(Step == 1 ? Lane : Four,
                  Offset + I * Layout.getTypeStoreSize(Lane), Part);
    for (unsigned J = 0; J < Step && !Stored; ++J)
      Whole = B.CreateInsertElement(
          Whole, Step == 1 ? Part : B.CreateExtractElement(Part, J), I + J);
  }
  return Whole;
}

Value *Splitter::access(Type *T, uint64_t Offset, Value *Stored) {
  if (T->isAggregateType())
    return accessMembers(T, Offset, Stored);
  if (T->isPointerTy())
    return accessAs(T, Layout.getIntPtrType(T), Offset, Stored);
  Align Own = commonAlignment(Alignment, Offset);
  if (isSimple(T, Offset)) {
    Value *Address = Offset ? B.CreatePtrAdd(Base, B.getInt32(Offset)) : Base;
    if (Stored)
      return B.CreateAlignedStore(Stored, Address, Own, IsVolatile);
    return B.CreateAlignedLoad(T, Address, Own, IsVolatile);
  }
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return accessLanes(Vector, Offset, Stored);

  // A scalar that is out of line, or of an odd width, goes in equal pieces.
  uint64_t Size = Layout.getTypeStoreSize(T);
  if (Type *Whole = B.getIntNTy(8 * Size); T->isIntegerTy() && T != Whole)
    return Stored ? access(Whole, Offset, B.CreateZExt(Stored, Whole))
                  : B.CreateTrunc(access(Whole, Offset, nullptr), T);
  uint64_t Piece = MinAlign(MinAlign(Size, Own.value()), 4);
  return accessAs(T, FixedVectorType::get(B.getIntNTy(8 * Piece), Size / Piece),
                  Offset, Stored);
}

static bool containsHandle(const Type *T) {
  return T->isTargetExtTy() || any_of(T->subtypes(), containsHandle);
}

static void makeAtomicInteger(Instruction &Access, Type *T) {
  IRBuilder<> B(&Access);
  Type *Integer = B.getIntNTy(T->getScalarSizeInBits());
  if (isa<StoreInst>(Access))
    return Access.setOperand(0, B.CreateBitCast(Access.getOperand(0), Integer));
  Instruction *Load = B.Insert(Access.clone());
  Load->mutateType(Integer);
  replaceAndErase(Access, B.CreateBitCast(Load, T));
}

void splitAccesses(Shader &S, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<LoadInst, StoreInst>(I))
      continue;
    Type *T = getLoadStoreType(&I);
    Splitter Split(I);
    if (containsHandle(T))
      S.Diags.error(I, "Vulkan cannot keep an image or a sampler in memory "
                       "that is indexed at run time");
    else if (I.isAtomic() && T->isFloatingPointTy())
      makeAtomicInteger(I, T);
    else if (I.isAtomic() || Split.isSimple(T, 0))
      continue;
    else if (auto *Store = dyn_cast<StoreInst>(&I)) {
      Split.access(T, 0, Store->getValueOperand());
      Store->eraseFromParent();
    } else
      replaceAndErase(I, Split.access(T, 0, nullptr));
  }
}

/// In words where the alignment allows, because one access to a byte makes a
/// whole private or local array one of bytes.
static void expandCopy(MemIntrinsic &Call) {
  constexpr uint64_t MaxUnrolledUnits = 32;
  auto *Copy = dyn_cast<MemTransferInst>(&Call);
  IRBuilder<> B(&Call);
  Value *Length = B.CreateZExtOrTrunc(Call.getLength(), B.getInt32Ty());
  uint64_t Unit = MinAlign(
      Call.getDestAlign().valueOrOne().value(),
      Copy ? MinAlign(Copy->getSourceAlign().valueOrOne().value(), 4) : 4);
  auto Move = [&](Value *Offset, uint64_t Size) {
    Type *T = B.getIntNTy(8 * Size);
    Value *Part =
        Copy ? static_cast<Value *>(B.CreateAlignedLoad(
                   T, B.CreatePtrAdd(Copy->getRawSource(), Offset), Align(Size),
                   Call.isVolatile()))
             : B.CreateMul(B.CreateZExt(cast<MemSetInst>(Call).getValue(), T),
                           B.getInt(APInt::getSplat(8 * Size, APInt(8, 1))));
    B.CreateAlignedStore(Part, B.CreatePtrAdd(Call.getRawDest(), Offset),
                         Align(Size), Call.isVolatile());
  };

  uint64_t Done = 0;
  auto *Known = dyn_cast<ConstantInt>(Length);
  if (!Known)
    Unit = MinAlign(Unit, uint64_t(1)
                              << computeKnownBits(Length, Call.getDataLayout())
                                     .countMinTrailingZeros());
  if (!Known || Known->getZExtValue() > MaxUnrolledUnits * Unit) {
    emitLoop(B, B.getInt32(0), B.CreateUDiv(Length, B.getInt32(Unit)),
             B.getInt32(1), [&](Value *Index) {
               Move(B.CreateMul(Index, B.getInt32(Unit)), Unit);
             });
    Done = Known ? alignDown(Known->getZExtValue(), Unit) : 0;
  }
  for (; Known && Unit; Unit /= 2)
    for (; Done + Unit <= Known->getZExtValue(); Done += Unit)
      Move(B.getInt32(Done), Unit);
  Call.eraseFromParent();
}

void expandCopies(Function &F) {
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    auto *Call = dyn_cast<IntrinsicInst>(I);
    // ExpandIntrinsics has the moves that can overlap.
    auto *Move = dyn_cast<MemMoveInst>(I);
    if (Move && (Move->getDestAddressSpace() == Move->getSourceAddressSpace() ||
                 Move->getDestAddressSpace() == GenericSpace ||
                 Move->getSourceAddressSpace() == GenericSpace))
      continue;
    if (auto *Memory = dyn_cast<MemIntrinsic>(I))
      expandCopy(*Memory);
    else if (Call && Call->isAssumeLikeIntrinsic() && Call->use_empty())
      Call->eraseFromParent();
  }
}

PreservedAnalyses ExpandCopiesPass::run(Module &M, ModuleAnalysisManager &) {
  forEachDefinition(M, expandCopies);
  convertUsersOfConstantsToInstructions(
      SmallVector<Constant *>(make_pointer_range(M.globals())));
  return PreservedAnalyses::none();
}

} // namespace gpucc::vulkan
