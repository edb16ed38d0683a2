// Turns loads, stores and atomics into primitives on arrays.
//
// A buffer can be declared several times, so each access gets a view of its own
// type. Any other region is one array, whose element is as narrow as its
// narrowest access; a wider access takes several elements. Where the target has
// no such narrow type, an access takes part of a word, and in shared memory it
// stores that with atomics, to keep what other work-items write beside it.
//
// Physical memory has a view for each type too, whose index is an address.
//
// An access that may be to several regions branches on the region's number.
// Loads through one such pointer share a branch.
//
// Needs the built-ins lowered, copies expanded and types legalised. Leaves no
// pointer, but inside the value of a struct.

#include "Atomics.h"
#include "Batches.h"
#include "Coherence.h"
#include "gpucc/Transforms/Synchronization.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace gpucc::vulkan {
namespace {

/// All that a function does with one region.
struct Usage {
  SmallSetVector<Type *, 2> Types;
  unsigned AtomicBits = 0;
  bool IsWritten = false, IsVolatile = false;
  MapVector<Type *, Variable *> Views;
};

class MemoryLowering {
public:
  MemoryLowering(Shader &S, Function &F)
      : S(S), F(F), P(S, F), B(F.getContext()) {}
  void run();

private:
  void collect(Instruction &I);
  Type *elementFor(const Region &R, Type *T);
  const Variable &physicalView(Type *Element);
  const Variable &view(const Region &R, Type *Element);
  void describe(const Region &R, Variable &V);
  bool mayAlias(const Region &R) const;
  void decorate(const Region &R, bool AliasIsWritten);

  Value *indexOf(Value *Offset, uint64_t Size, bool Part = false);
  Value *loadElement(const Region &R, const Variable &V, Value *Index);
  void storeElement(const Variable &V, Value *Index, Value *Stored);
  Value *load(const Region &R, Value *Offset, Type *T);
  void store(const Region &R, Value *Offset, Value *Stored);
  Value *privateAtomic(const Region &R, Value *Offset, const Access &A);
  Value *atomic(const Region &R, Value *Offset, const Access &A);
  void lowerTogether(ArrayRef<const Access *> Loads);
  void lower(const Access &A);

  Shader &S;
  Function &F;
  Pointers P;
  IRBuilder<> B;
  std::vector<Access> Accesses;
  std::map<const Region *, Usage> Usages;
  /// Work-items see one another's writes to buffers.
  bool Synchronizes = false;
  std::vector<const Instruction *> Barriers, Fences;
  DenseSet<const Instruction *> Coherent;
  /// Of the access at hand.
  bool IsCoherent = false;
  std::optional<uint32_t> MemoryOperands;
};

} // namespace

static unsigned bitsOf(Type *T) { return T->getPrimitiveSizeInBits(); }

void MemoryLowering::collect(Instruction &I) {
  if (const Primitive *Call = S.primitiveOf(I);
      Call &&
      is_contained({Op::OpControlBarrier, Op::OpMemoryBarrier}, Call->Opcode)) {
    auto *Semantics = cast<ConstantInt>(I.getOperand(I.getNumOperands() - 2));
    if (Semantics->getZExtValue() &
        uint32_t(spv::MemorySemanticsMask::UniformMemory))
      (Call->Opcode == Op::OpControlBarrier ? Barriers : Fences).push_back(&I);
  }
  if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return;
  Value *Pointer = I.getOperand(isa<StoreInst>(I));
  Type *T = isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                        : I.getOperand(1)->getType();
  Regions Targets = P.targetsOf(Pointer, I).value_or(Regions());
  Targets.remove_if(
      [&](Region *R) { return !isa<LoadInst>(I) && !R->isWritable(); });
  for (const Region *R : Targets) {
    Usage &U = Usages[R];
    U.Types.insert(T);
    U.IsWritten |= !isa<LoadInst>(I);
    U.IsVolatile |= I.isVolatile();
    if (!I.isAtomic() || R->Kind == Region::Private)
      continue;
    if (isStrongerThanMonotonic(orderOf(I)))
      Fences.push_back(&I);
    if (R->Kind == Region::Local && U.AtomicBits && U.AtomicBits != bitsOf(T))
      S.Diags.error(
          I,
          "Vulkan cannot use 32-bit and 64-bit atomics on one local variable");
    else if (StringRef Feature = R->Kind == Region::Local
                                     ? "shaderSharedInt64Atomics"
                                     : "shaderBufferInt64Atomics";
             bitsOf(T) == 64 && !S.mayHave(Feature))
      S.Diags.error(I, "this 64-bit atomic needs " + Feature + ", which " +
                           S.Target.name() + " lacks");
    U.AtomicBits = bitsOf(T);
  }
  Accesses.push_back({&I, Pointer, T, std::move(Targets)});
}

static SmallVector<uint32_t> numbersOf(const Regions &Targets) {
  SmallVector<uint32_t> Numbers;
  for (const Region *R : Targets)
    Numbers.push_back(R->Kind == Region::Physical ? AnyOther : R->Number);
  return Numbers;
}

static bool isInStorageBuffer(const Region &R) {
  return R.Kind == Region::Hidden ||
         (R.Argument && R.Argument->Bound->Kind == ResourceKind::StorageBuffer);
}

Type *MemoryLowering::elementFor(const Region &R, Type *T) {
  const Usage &U = Usages[&R];
  bool HasViews = isInStorageBuffer(R) || R.Kind == Region::Physical;
  unsigned Bits = bitsOf(T);
  // A driver does not join the accesses to lanes again.
  if (R.Kind == Region::Local && R.Size % (Bits / 8) == 0 &&
      all_of(U.Types, [&](Type *Other) {
        return Other->isVectorTy() && bitsOf(Other) == Bits;
      }))
    return U.Types.front();
  if (!HasViews) {
    for (Type *Other : U.Types)
      Bits = std::min(Bits, Other->getScalarSizeInBits());
    // Push constants are safest as words.
    Bits = R.Kind == Region::PlainData ? 32
           : U.AtomicBits              ? U.AtomicBits
                                       : Bits;
  }
  auto Has = [&](Capability Value, Capability Storage) {
    return S.Target.allows(Value) && (!HasViews || S.Target.allows(Storage));
  };
  if ((Bits == 8 &&
       !Has(Capability::Int8, Capability::StorageBuffer8BitAccess)) ||
      (Bits == 16 &&
       !Has(Capability::Int16, Capability::StorageBuffer16BitAccess)))
    return B.getInt32Ty();
  if (HasViews)
    return T;
  bool IsUniform = all_of(U.Types, [&](Type *Other) {
    return Other->getScalarType() == T->getScalarType();
  });
  return IsUniform && T->getScalarSizeInBits() == Bits ? T->getScalarType()
                                                       : B.getIntNTy(Bits);
}

void MemoryLowering::describe(const Region &R, Variable &V) {
  V.Length =
      divideCeil(std::max<uint64_t>(R.Size, R.Kind != Region::Buffer &&
                                                R.Kind != Region::Hidden),
                 bitsOf(V.Element) / 8);
  // What is still an array is indexed at run time. Mesa keeps one of up to 256
  // bytes in registers, and makes each access a chain of selections over all of
  // it. For the longer of those, memory is cheaper.
  constexpr uint64_t MaxSelected = 32, MaxBytesInRegisters = 256;
  if (R.Kind == Region::Private && V.Length > MaxSelected)
    V.Length = std::max<uint64_t>(
        V.Length, MaxBytesInRegisters / (bitsOf(V.Element) / 8) + 1);
  if (R.Kind == Region::Table)
    V.Contents = P.contentsOf(R);
  if (R.Argument && R.Argument->Bound->isDescriptor())
    V.Slot = R.Argument->Bound->Slot;
  if (R.Kind == Region::Hidden)
    V.Slot = S.requireBuffer(
        *S.kernelOf(F), *fromName<HiddenKind>(R.Origin->getName().drop_front(
                            HiddenPrefix.size())));
  if (R.Kind != Region::Local)
    return;
  Kernel &K = *S.kernelOf(F);
  const std::vector<uint32_t> &Required = K.Interface->WorkGroupSize;
  if (K.Launch && isa<Argument>(R.Origin)) {
    V.SizedBy = {offload::DynamicSharedBytes};
    V.BytesPerUnit = 1;
  } else if (R.Argument) {
    V.SizedBy = {
        S.requireConstant(K, ConstantKind::LocalElements, R.Number - 1)};
    V.BytesPerUnit = S.Interface.pointeeSize(*R.Argument);
  } else if (!cast<GlobalVariable>(R.Origin)->hasMetadata(PerWorkItem)) {
    K.Interface->LocalBytes += R.Size;
  } else if (Required.empty()) {
    V.SizedBy = {0, 1, 2};
    V.BytesPerUnit = R.Size;
    K.Interface->LocalBytesPerItem += R.Size;
  } else {
    uint64_t Items = uint64_t(Required[0]) * Required[1] * Required[2];
    V.Length *= Items;
    K.Interface->LocalBytes += R.Size * Items;
  }
}

const Variable &MemoryLowering::physicalView(Type *Element) {
  Variable *&V = S.Shared[{S.HIP, Element, IsCoherent}];
  if (!V) {
    V = &S.addVariable(StorageClass::PhysicalStorageBuffer,
                       IsCoherent ? "coherent" : "global", Element);
    if (IsCoherent)
      V->Decorations.push_back(spv::Decoration::Coherent);
  }
  return *V;
}

const Variable &MemoryLowering::view(const Region &R, Type *Element) {
  if (R.Kind == Region::Physical)
    return physicalView(Element);
  Variable *&V = Usages[&R].Views[Element];
  if (V)
    return *V;
  // The numbers in a table of pointers hold for one function.
  auto *Global = dyn_cast<GlobalVariable>(R.Origin);
  Variable *&Slot =
      R.Kind == Region::Table && !Global->getInitializer()->needsRelocation()
          ? S.Shared[{Global, Element, 0}]
          : V;
  if (!Slot) {
    StorageClass Storage = isInStorageBuffer(R) ? StorageClass::StorageBuffer
                           : R.Kind == Region::PlainData
                               ? StorageClass::PushConstant
                           : R.Kind == Region::Local ? StorageClass::Workgroup
                           : R.Kind == Region::Table ? StorageClass::Private
                                                     : StorageClass::Function;
    Slot = &S.addVariable(
        Storage, R.Argument ? StringRef(R.Argument->Name) : R.Origin->getName(),
        Element);
    describe(R, *Slot);
    // One instruction has at most 65,535 words.
    if (R.Kind == Region::Table && Slot->Length > UINT16_MAX - 3)
      S.Diags.error(*Global,
                    "the constant " + quotedName(Global->getName()) +
                        " is too large for a shader; pass it as a buffer");
  }
  return *(V = Slot);
}

/// A host may bind one buffer to two arguments, unless they are restrict. That
/// says nothing of what other work-items write, but a driver would take it so.
bool MemoryLowering::mayAlias(const Region &R) const {
  return R.Kind == Region::Buffer &&
         (Synchronizes || !cast<Argument>(R.Origin)->hasNoAliasAttr());
}

void MemoryLowering::decorate(const Region &R, bool AliasIsWritten) {
  using spv::Decoration;
  Usage &U = Usages[&R];
  // An argument that is not used is still part of the shader's interface.
  if (U.Views.empty())
    view(R, B.getInt32Ty());
  // Drivers take NonWritable to mean that the memory does not change, and move
  // its loads across stores and barriers.
  bool MayChange = U.IsWritten || U.AtomicBits || U.IsVolatile ||
                   (AliasIsWritten && mayAlias(R) && !U.Types.empty() &&
                    R.addressSpace() != ConstantSpace);
  for (auto &[Element, V] : U.Views) {
    V->Decorations.push_back(mayAlias(R) || U.Views.size() > 1
                                 ? Decoration::Aliased
                                 : Decoration::Restrict);
    if (!MayChange)
      V->Decorations.push_back(Decoration::NonWritable);
    if (R.isWritable() && (Synchronizes || U.IsVolatile))
      V->Decorations.push_back(Decoration::Coherent);
  }
}

/// Null unless each term of the sum has the factor.
static Value *divideTerms(IRBuilder<> &B, Value *Sum, int64_t Factor,
                          unsigned Depth = 0) {
  using namespace PatternMatch;
  Value *X = nullptr, *Y = nullptr;
  const APInt *Scale = nullptr;
  if (Depth < 16 && match(Sum, m_Add(m_Value(X), m_Value(Y)))) {
    X = divideTerms(B, X, Factor, Depth + 1);
    Y = X ? divideTerms(B, Y, Factor, Depth + 1) : nullptr;
    return Y ? B.CreateAdd(X, Y) : nullptr;
  }
  bool IsConstant = match(Sum, m_APInt(Scale));
  if ((!IsConstant && !match(Sum, m_Mul(m_Value(X), m_APInt(Scale)))) ||
      Scale->srem(Factor))
    return nullptr;
  Value *Quotient = B.getInt(Scale->sdiv(Factor));
  return IsConstant ? Quotient : B.CreateMul(X, Quotient);
}

/// Usually the index that the source wrote. An address, which is wider than an
/// offset, stays one. It is rounded down for an access to \p Part of an
/// element.
Value *MemoryLowering::indexOf(Value *Offset, uint64_t Size, bool Part) {
  if (Offset->getType()->isIntegerTy(64))
    return Part ? B.CreateAnd(Offset, -Size) : Offset;
  Value *Index = divideTerms(B, Offset, Size);
  return Index ? Index : B.CreateLShr(Offset, Log2_64(Size));
}

/// GLSL refuses a constant index past the end of an array, even in code that
/// never runs.
static Value *within(const Variable &V, Value *Index) {
  const auto *Known = dyn_cast<ConstantInt>(Index);
  return Known && V.Length && V.SizedBy.empty()
             ? ConstantInt::get(Index->getType(),
                                Known->getLimitedValue(V.Length - 1))
             : Index;
}

Value *MemoryLowering::loadElement(const Region &R, const Variable &V,
                                   Value *Index) {
  Effects Does = MemoryOperands   ? Effects::Writes
                 : R.isWritable() ? Effects::Reads
                                  : Effects::None;
  return S.call(B, {Op::OpLoad, MemoryOperands, &V}, Does, V.Element,
                within(V, Index));
}

void MemoryLowering::storeElement(const Variable &V, Value *Index,
                                  Value *Stored) {
  S.call(B, {Op::OpStore, MemoryOperands, &V}, Effects::Writes, B.getVoidTy(),
         {within(V, Index), Stored});
}

static Value *shiftWithin(IRBuilder<> &B, Value *Offset, Type *Element) {
  return B.CreateZExtOrTrunc(
      B.CreateShl(B.CreateAnd(Offset, bitsOf(Element) / 8 - 1), 3), Element);
}

Value *MemoryLowering::load(const Region &R, Value *Offset, Type *T) {
  const Variable &V = view(R, elementFor(R, T));
  unsigned Count = bitsOf(T) / bitsOf(V.Element);
  Value *Index = indexOf(Offset, bitsOf(V.Element) / 8, Count == 0),
        *Loaded = nullptr;
  if (Count == 1) {
    Loaded = loadElement(R, V, Index);
  } else if (Count == 0) {
    Value *Word = loadElement(R, V, Index);
    Loaded =
        B.CreateTrunc(B.CreateLShr(Word, shiftWithin(B, Offset, V.Element)),
                      B.getIntNTy(bitsOf(T)));
  } else {
    Loaded = forEachLane(
        B, PoisonValue::get(FixedVectorType::get(V.Element, Count)),
        [&](Value *, unsigned I) {
          return loadElement(R, V, B.CreateAdd(Index, B.getInt32(I)));
        });
  }
  return B.CreateBitCast(Loaded, T);
}

void MemoryLowering::store(const Region &R, Value *Offset, Value *Stored) {
  unsigned Bits = bitsOf(Stored->getType());
  const Variable &V = view(R, elementFor(R, Stored->getType()));
  unsigned Count = Bits / bitsOf(V.Element);
  Value *Index = indexOf(Offset, bitsOf(V.Element) / 8, Count == 0);
  if (Count == 1)
    return storeElement(V, Index, B.CreateBitCast(Stored, V.Element));
  if (Count > 1) {
    Value *Parts =
        B.CreateBitCast(Stored, FixedVectorType::get(V.Element, Count));
    for (unsigned I = 0; I < Count; ++I)
      storeElement(V, B.CreateAdd(Index, B.getInt32(I)),
                   B.CreateExtractElement(Parts, I));
    return;
  }

  Value *Shift = shiftWithin(B, Offset, V.Element);
  Value *Keep = B.CreateNot(B.CreateShl(
      ConstantInt::get(V.Element, maskTrailingOnes<uint64_t>(Bits)), Shift));
  // Padding is undefined, and must not spread to the rest of the word.
  Value *Own = B.CreateBitCast(B.CreateFreeze(Stored), B.getIntNTy(Bits));
  Value *Set = B.CreateShl(B.CreateZExt(Own, V.Element), Shift);
  if (R.Kind == Region::Private)
    return storeElement(
        V, Index, B.CreateOr(B.CreateAnd(loadElement(R, V, Index), Keep), Set));
  for (auto [Opcode, Mask] :
       {std::pair(Op::OpAtomicAnd, Keep), {Op::OpAtomicOr, Set}})
    S.call(B, {Opcode, {}, &V}, Effects::Writes, V.Element,
           {Index, scopeFor(B, V), B.getInt32(0), Mask});
}

/// A generic pointer can bring an atomic to memory that nobody shares.
Value *MemoryLowering::privateAtomic(const Region &R, Value *Offset,
                                     const Access &A) {
  Value *Old = load(R, Offset, A.T);
  if (auto *Update = dyn_cast<AtomicRMWInst>(A.I))
    store(R, Offset,
          buildAtomicRMWValue(Update->getOperation(), B, Old,
                              Update->getValOperand()));
  else
    store(R, Offset,
          B.CreateSelect(B.CreateICmpEQ(Old, A.I->getOperand(1)),
                         A.I->getOperand(2), Old));
  return Old;
}

Value *MemoryLowering::atomic(const Region &R, Value *Offset, const Access &A) {
  const Variable &V = view(R, A.T);
  return callAtomic(S, B, *A.I, V, within(V, indexOf(Offset, bitsOf(A.T) / 8)));
}

void MemoryLowering::lowerTogether(ArrayRef<const Access *> Loads) {
  const Access &First = *Loads.front();
  B.SetInsertPoint(First.I);
  MemoryOperands.reset();
  IsCoherent = false;
  SmallVector<Type *> Types;
  for (const Access *A : Loads)
    Types.push_back(A->T);
  Value *All = dispatch(
      B, P.addressOf(First.Pointer).Number, numbersOf(First.Targets),
      [&](size_t I) {
        Value *Own = PoisonValue::get(StructType::get(F.getContext(), Types));
        for (auto [Index, A] : enumerate(Loads))
          Own = B.CreateInsertValue(
              Own,
              load(*First.Targets[I], P.addressOf(A->Pointer).Offset, A->T),
              Index);
        return Own;
      });
  for (auto [Index, A] : enumerate(Loads))
    A->I->replaceAllUsesWith(B.CreateExtractValue(All, Index));
}

void MemoryLowering::lower(const Access &A) {
  B.SetInsertPoint(A.I);
  MemoryOperands.reset();
  if (A.I->isVolatile())
    MemoryOperands = uint32_t(spv::MemoryAccessMask::Volatile);
  IsCoherent = A.I->isVolatile() || Coherent.contains(A.I);
  Address To = P.addressOf(A.Pointer);
  SmallVector<uint32_t> Numbers = numbersOf(A.Targets);

  // Without a target, it is an access to the null pointer.
  Value *Result =
      Numbers.empty()
          ? Constant::getNullValue(A.T)
          : dispatch(B, To.Number, Numbers, [&](size_t I) -> Value * {
              const Region &R = *A.Targets[I];
              Value *At = R.Kind == Region::Physical ? To.Bits : To.Offset;
              if (A.I->isAtomic() && R.isWritable() &&
                  R.Kind != Region::Private)
                return atomic(R, At, A);
              if (isa<LoadInst>(A.I))
                return load(R, At, A.T);
              if (!isa<StoreInst>(A.I))
                return privateAtomic(R, At, A);
              store(R, At, A.I->getOperand(0));
              return nullptr;
            });
  if (isa<AtomicCmpXchgInst>(A.I)) {
    Value *Pair =
        B.CreateInsertValue(PoisonValue::get(A.I->getType()), Result, 0);
    Result = B.CreateInsertValue(Pair,
                                 B.CreateICmpEQ(Result, A.I->getOperand(1)), 1);
  }
  if (!isa<StoreInst>(A.I))
    A.I->replaceAllUsesWith(Result);
}

void MemoryLowering::run() {
  replaceSequentialFences(S, F);
  for (Instruction &I : instructions(F))
    collect(I);
  if (S.Diags.hasErrors())
    return;
  Synchronizes = !Barriers.empty() || !Fences.empty();
  std::vector<const Instruction *> ByAddress;
  for (const Access &A : Accesses)
    if (!A.Targets.empty() && A.Targets.back()->Kind == Region::Physical)
      ByAddress.push_back(A.I);
  if (!ByAddress.empty())
    Coherent = coherentAmong(ByAddress, Barriers, Fences);
  // From the end, so that a branch has little of its block left to move.
  std::vector<SmallVector<const Access *, 1>> Batches = batchLoads(Accesses, P);
  for (const auto &Batch : reverse(Batches))
    if (Batch.size() > 1)
      lowerTogether(Batch);
    else
      lower(*Batch.front());
  for (const Access &A : Accesses)
    A.I->eraseFromParent();
  bool AliasIsWritten = any_of(Usages, [&](const auto &Entry) {
    return Entry.second.IsWritten && mayAlias(*Entry.first);
  });
  for (const Region &R : P.All)
    if (isInStorageBuffer(R))
      decorate(R, AliasIsWritten);
  P.erasePointers();
}

PreservedAnalyses LowerMemoryPass::run(Module &M, ModuleAnalysisManager &) {
  return forEachDefinition(M, [&](Function &F) { MemoryLowering(S, F).run(); });
}

} // namespace gpucc::vulkan
