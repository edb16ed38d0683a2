// A pointer's bounds are computed beside it, step by step from the object that
// it starts at. So no address is needed, which local and private memory may not
// have, and a pointer that strays into a neighbour is still seen. Only a
// pointer from memory or from an integer is looked up by its address.

#include "../HIP/Internal.h"
#include "Checks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace gpucc::checks {

static constexpr StringLiteral NameKind = "gpucc.name";

void noteName(AllocaInst &Variable) {
  LLVMContext &Context = Variable.getContext();
  StringRef Name = Variable.getName().split('.').first;
  if (!Name.empty())
    Variable.setMetadata(NameKind,
                         MDNode::get(Context, MDString::get(Context, Name)));
}

static std::string describe(StringRef Memory, const Type &T, StringRef Name) {
  std::string Kind = Memory.str() + (T.isArrayTy() ? " array" : " variable");
  return Name.empty() ? "a " + Kind : "the " + Kind + " '" + Name.str() + "'";
}

/// Clang puts the name of the function before that of its variable.
static std::string nameInSource(const GlobalVariable &Variable) {
  std::string Whole = demangle(Variable.getName());
  for (StringRef Part : reverse(to_vector(split(Whole, '.'))))
    if (!all_of(Part, isDigit))
      return Part.substr(Part.rfind(':') + 1).str();
  return "";
}

Value *BoundsFinder::constant(uint64_t Number) {
  return ConstantInt::get(S.indexType(), Number);
}

Bounds BoundsFinder::unknown() {
  return {constant(0), constant(0),
          ConstantInt::get(Type::getInt32Ty(S.F.getContext()), 0)};
}

Bounds BoundsFinder::whole(Value *Size, const Twine &Name) {
  return {constant(0), Size,
          ConstantInt::get(Type::getInt32Ty(S.F.getContext()),
                           S.Names.object(Name))};
}

static Value *wordAt(const Subject &S, unsigned Index, Builder &B) {
  return B.CreateConstGEP1_32(B.getInt8Ty(), S.Buffer,
                              sizeof(offload::AccessFault) +
                                  Index * sizeof(uint64_t));
}

Value *BoundsFinder::sizeWord(unsigned Index, Builder &B) {
  return B.CreateLoad(S.indexType(), wordAt(S, Index, B));
}

Bounds BoundsFinder::amongAllocations(Value &Pointer, const Twine &Name,
                                      Builder &B) {
  if (!is_contained({GlobalSpace, GenericSpace},
                    Pointer.getType()->getPointerAddressSpace()))
    return unknown();
  CallInst *Found = hip::callLibraryFunction(
      B, "__gpucc_find_allocation", FixedVectorType::get(B.getInt64Ty(), 2),
      {wordAt(S, 1, B), B.CreatePtrToInt(&Pointer, B.getInt64Ty())});
  Value *Size = B.CreateExtractElement(Found, 1);
  return {B.CreateExtractElement(Found, uint64_t(0)), Size,
          B.CreateSelect(B.CreateIsNeg(Size), B.getInt32(0),
                         B.getInt32(S.Names.object(Name)))};
}

static Bounds choose(Value *Condition, const Bounds &Yes, const Bounds &No,
                     Builder &B) {
  return {B.CreateSelect(Condition, Yes.Offset, No.Offset),
          B.CreateSelect(Condition, Yes.Size, No.Size),
          B.CreateSelect(Condition, Yes.Object, No.Object)};
}

/// The launcher leaves a gap after each buffer, so its end belongs to no other.
Bounds BoundsFinder::amongArguments(Value &Pointer, Builder &B) {
  Bounds Found = unknown();
  unsigned Space = Pointer.getType()->getPointerAddressSpace();
  // A shader with 32-bit pointers has no integer that tells two buffers apart.
  if (!S.indexType()->isIntegerTy(64))
    return Found;
  for (Argument &A : drop_end(S.F.args())) {
    unsigned Own = A.getType()->isPointerTy()
                       ? A.getType()->getPointerAddressSpace()
                       : PrivateSpace;
    if (!is_contained({GlobalSpace, ConstantSpace}, Own) ||
        (Own != Space && !(Own == GlobalSpace && Space == GenericSpace)))
      continue;
    Bounds Buffer = of(&A);
    Buffer.Offset = B.CreateSub(
        B.CreatePtrToInt(&Pointer, S.indexType()),
        B.CreatePtrToInt(B.CreateAddrSpaceCast(&A, Pointer.getType()),
                         S.indexType()));
    Found =
        choose(B.CreateICmpULE(Buffer.Offset, Buffer.Size), Buffer, Found, B);
  }
  return Found;
}

Bounds BoundsFinder::ofArgument(Argument &A, Builder &B) {
  if (!S.Kernel)
    return amongAllocations(A, "an allocation", B);
  std::string Name = "'" + S.Kernel->Arguments[A.getArgNo()].Name + "'";
  if (Type *Copied = A.getParamByValType())
    return whole(constant(S.layout().getTypeAllocSize(Copied)),
                 "the argument " + Name);
  if (S.IsOfHIPProgram)
    return amongAllocations(A, "the allocation of " + Name, B);
  bool IsLocal = A.getType()->getPointerAddressSpace() == LocalSpace;
  return whole(sizeWord(A.getArgNo(), B),
               (IsLocal ? "the local array " : "the buffer ") + Name);
}

Bounds BoundsFinder::ofVariable(GlobalVariable &Variable, Builder &B) {
  unsigned Space = Variable.getAddressSpace();
  std::string Name =
      describe(Space == LocalSpace      ? S.IsOfHIPProgram ? "shared" : "local"
               : Space == ConstantSpace ? "constant"
                                        : "global",
               *Variable.getValueType(), nameInSource(Variable));
  if (S.IsOfHIPProgram && hip::isDynamicShared(Variable))
    return whole(sizeWord(0, B), Name);
  if (Variable.isDeclaration())
    return unknown();
  return whole(constant(S.layout().getTypeAllocSize(Variable.getValueType())),
               Name);
}

/// They are known before their values are, as a loop leads back to them.
Bounds BoundsFinder::ofChoice(PHINode &Choice) {
  auto Like = [&](Value *Model) {
    return PHINode::Create(Model->getType(), Choice.getNumIncomingValues(), "",
                           Choice.getIterator());
  };
  Bounds None = unknown();
  PHINode *Offset = Like(None.Offset), *Size = Like(None.Size),
          *Object = Like(None.Object);
  Known[&Choice] = {Offset, Size, Object};
  SmallVector<Bounds> Incoming;
  for (Value *Pointer : Choice.incoming_values())
    Incoming.push_back(of(Pointer));
  for (auto [One, From] : zip(Incoming, Choice.blocks())) {
    Offset->addIncoming(One.Offset, From);
    Size->addIncoming(One.Size, From);
    Object->addIncoming(One.Object, From);
  }
  return {Offset, Size, Object};
}

Bounds BoundsFinder::compute(Value &Pointer, Builder &B) {
  if (auto *Step = dyn_cast<GEPOperator>(&Pointer)) {
    Bounds Base = of(Step->getPointerOperand());
    Base.Offset =
        B.CreateAdd(Base.Offset, emitGEPOffset(&B, S.layout(), Step,
                                               /*NoAssumptions=*/true));
    return Base;
  }
  if (isa<AddrSpaceCastOperator, BitCastOperator, FreezeInst>(Pointer) ||
      calleeName(Pointer).starts_with("__to_"))
    return of(cast<User>(Pointer).getOperand(0));
  if (auto *Choice = dyn_cast<PHINode>(&Pointer))
    return ofChoice(*Choice);
  if (auto *Choice = dyn_cast<SelectInst>(&Pointer)) {
    Bounds Yes = of(Choice->getTrueValue());
    return choose(Choice->getCondition(), Yes, of(Choice->getFalseValue()), B);
  }
  if (auto *Variable = dyn_cast<AllocaInst>(&Pointer)) {
    std::optional<TypeSize> Size = Variable->getAllocationSize(S.layout());
    const MDNode *Name = Variable->getMetadata(NameKind);
    return Size
               ? whole(
                     constant(*Size),
                     describe(
                         "private", *Variable->getAllocatedType(),
                         Name ? cast<MDString>(Name->getOperand(0))->getString()
                              : ""))
               : unknown();
  }
  if (auto *Variable = dyn_cast<GlobalVariable>(&Pointer))
    return ofVariable(*Variable, B);
  if (auto *A = dyn_cast<Argument>(&Pointer))
    return ofArgument(*A, B);
  if (isa<ConstantPointerNull>(Pointer))
    return whole(constant(0), "a null pointer");
  if (isa<Constant>(Pointer))
    return unknown();
  return S.IsOfHIPProgram ? amongAllocations(Pointer, "an allocation", B)
                          : amongArguments(Pointer, B);
}

Bounds BoundsFinder::of(Value *Pointer) {
  if (auto Found = Known.find(Pointer); Found != Known.end())
    return Found->second;
  // The entry block has nothing but variables and the buffer.
  auto *Maker = dyn_cast<Instruction>(Pointer);
  Builder B(S.F.getContext(), InstSimplifyFolder(S.layout()));
  B.SetInsertPoint(Maker ? *Maker->getInsertionPointAfterDef()
                         : S.F.front().getTerminator()->getIterator());
  Bounds Result = compute(*Pointer, B);
  return Known[Pointer] = Result;
}

} // namespace gpucc::checks
