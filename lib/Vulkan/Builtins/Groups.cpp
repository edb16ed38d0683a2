// Collective functions. A sub-group has instructions for them; a work-group
// computes them in local memory.

#include "Call.h"

using namespace llvm;
using spv::GroupOperation;

namespace gpucc::vulkan {

static GroupOperation operationOf(StringRef Name) {
  return Name.contains("inclusive")   ? GroupOperation::InclusiveScan
         : Name.contains("exclusive") ? GroupOperation::ExclusiveScan
         : Name.contains("clustered") ? GroupOperation::ClusteredReduce
                                      : GroupOperation::Reduce;
}

static bool takesPredicate(StringRef Name) {
  return Name.ends_with("_all") || Name.ends_with("_any") ||
         Name.contains("_logical_") || Name == "sub_group_ballot";
}

/// Which work-item a rotation reads.
static Value *rotatedId(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  Value *Own = readBuiltIn(C, spv::BuiltIn::SubgroupLocalInvocationId);
  Value *Mask = B.CreateSub(
      C.size() > 2 ? C[2] : readBuiltIn(C, spv::BuiltIn::SubgroupSize),
      B.getInt32(1));
  return B.CreateOr(B.CreateAnd(B.CreateAdd(Own, C[1]), Mask),
                    B.CreateAnd(Own, B.CreateNot(Mask)));
}

Value *lowerSubGroup(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  StringRef Name = C.Name, Stem = C.Info.Instruction;
  if (!Stem.consume_front("OpGroupNonUniform"))
    Stem.consume_front("OpGroup");
  SmallVector<Value *> X(C.I.args());
  // Before SPIR-V 1.5 a broadcast needs a constant lane, and a shuffle does
  // not.
  if (Stem == "RotateKHR")
    X = {C[0], rotatedId(C)};
  if (Stem == "RotateKHR" || (Stem == "Broadcast" && !isa<ConstantInt>(C[1])))
    Stem = "Shuffle";
  Primitive P = {
      Op(spirv::opcodeRules().find(("OpGroupNonUniform" + Stem).str())->Value)};
  if (Stem == "BallotBitCount" || Name.contains("reduce") ||
      Name.contains("scan"))
    P.Literal = uint32_t(operationOf(Name));
  if (Name.contains("clustered_reduce") && !isPowerOf2_64(C.constant(1, 0)))
    return C.fail("the size of a cluster has to be a constant power of two");
  if (takesPredicate(Name))
    X[0] = B.CreateIsNotNull(X[0]);

  bool IsTest = is_contained({"Elect", "All", "Any", "AllEqual",
                              "InverseBallot", "BallotBitExtract"},
                             Stem) ||
                Stem.starts_with("Logical");
  auto Call = [&](Type *Result, ArrayRef<Value *> Operands) {
    SmallVector<Value *> All = {B.getInt32(uint32_t(spv::Scope::Subgroup))};
    append_range(All, Operands);
    return C.S.call(B, P, Effects::Convergent, Result, All);
  };
  Type *Lane = C.size() ? C[0]->getType()->getScalarType() : C.Result;
  if (unsigned Bits = Lane->getScalarSizeInBits();
      Bits != 32 && !Lane->isDoubleTy() &&
      (!C.S.mayHave("shaderSubgroupExtendedTypes") || !C.S.hasArithmetic(Lane)))
    return C.fail("a sub-group function of " + Twine(Bits) +
                  " bits needs shaderSubgroupExtendedTypes "
                  "and that type, which " +
                  C.S.Target.name() + " lacks");
  if (IsTest || Stem.starts_with("Ballot"))
    return B.CreateZExt(Call(IsTest ? B.getInt1Ty() : C.Result, X), C.Result);
  return forEachLane(B, C[0], [&](Value *Own, unsigned) {
    X[0] = Own;
    return Call(Lane, X);
  });
}

namespace {

/// An associative operation.
struct Reduction {
  Instruction::BinaryOps Opcode = Instruction::BinaryOpsEnd;
  Intrinsic::ID Extreme = Intrinsic::not_intrinsic;
  Constant *Identity = nullptr;

  Value *apply(IRBuilder<> &B, Value *X, Value *Y) const {
    return Extreme ? B.CreateBinaryIntrinsic(Extreme, X, Y)
                   : B.CreateBinOp(Opcode, X, Y);
  }
};

} // namespace

static Reduction reductionOf(const BuiltinCall &C) {
  StringRef Name = C.Name.rsplit('_').second;
  Type *T = C.Result;
  bool IsFloat = T->isFloatingPointTy(), IsMin = Name == "min";
  Reduction R;
  if (IsMin || Name == "max") {
    R.Extreme = IsFloat        ? (IsMin ? Intrinsic::minnum : Intrinsic::maxnum)
                : C.isSigned() ? (IsMin ? Intrinsic::smin : Intrinsic::smax)
                               : (IsMin ? Intrinsic::umin : Intrinsic::umax);
    R.Identity = IsFloat ? ConstantFP::getInfinity(T, !IsMin)
                         : ConstantExpr::getIntrinsicIdentity(R.Extreme, T);
    return R;
  }
  R.Opcode = Name == "add"   ? (IsFloat ? Instruction::FAdd : Instruction::Add)
             : Name == "mul" ? (IsFloat ? Instruction::FMul : Instruction::Mul)
             : Name == "and" || Name == "all" ? Instruction::And
             : Name == "xor"                  ? Instruction::Xor
                                              : Instruction::Or;
  R.Identity = ConstantExpr::getBinOpIdentity(R.Opcode, T, false, /*NSZ=*/true);
  return R;
}

static GlobalVariable *scratchFor(BuiltinCall &C, bool ForEach) {
  std::string Name = (ForEach ? "scan." : "broadcast.") +
                     std::to_string(C.Result->getScalarSizeInBits());
  GlobalVariable *Scratch = C.S.IR.getNamedGlobal(Name);
  if (Scratch)
    return Scratch;
  // Without an initialiser or a known size, the optimiser assumes nothing of
  // it.
  Scratch = new GlobalVariable(C.S.IR, C.Result, /*isConstant=*/false,
                               GlobalValue::WeakAnyLinkage,
                               PoisonValue::get(C.Result), Name, nullptr,
                               GlobalValue::NotThreadLocal, LocalSpace);
  if (ForEach)
    Scratch->setMetadata(PerWorkItem, MDNode::get(C.B.getContext(), {}));
  return Scratch;
}

static Value *broadcast(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  Value *From = B.getInt32(0), *Scratch = scratchFor(C, /*ForEach=*/false);
  for (unsigned I = C.size() - 1; I > 0; --I)
    From = B.CreateAdd(B.CreateMul(From, localSize(C, I - 1)),
                       B.CreateZExtOrTrunc(C[I], B.getInt32Ty()));
  dispatch(B, B.CreateSub(localLinearId(C), From), {0, AnyOther},
           [&](size_t Case) {
             return Case ? nullptr : B.CreateStore(C[0], Scratch);
           });
  barrier(C, LocalFence);
  return B.CreateLoad(C.Result, Scratch);
}

/// Each round doubles the span that a work-item's element stands for.
static Value *scan(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  Reduction R = reductionOf(C);
  Value *Scratch = scratchFor(C, /*ForEach=*/true), *Id = localLinearId(C);
  Value *Last = B.CreateSub(localCount(C), B.getInt32(1));
  auto At = [&](Value *Index) { return B.CreateGEP(C.Result, Scratch, Index); };
  auto Before = [&](Value *Distance) {
    Value *Exists = B.CreateICmpUGE(Id, Distance);
    Value *Element = B.CreateLoad(
        C.Result, At(B.CreateSelect(Exists, B.CreateSub(Id, Distance), Id)));
    return B.CreateSelect(Exists, Element, R.Identity);
  };
  auto Truth = [&](Value *X) {
    return takesPredicate(C.Name) ? B.CreateZExt(B.CreateIsNotNull(X), C.Result)
                                  : X;
  };

  B.CreateStore(Truth(C[0]), At(Id));
  barrier(C, LocalFence);
  Value *Rounds =
      B.CreateSub(B.getInt32(32),
                  B.CreateBinaryIntrinsic(Intrinsic::ctlz, Last, B.getFalse()));
  emitLoop(B, B.getInt32(0), Rounds, B.getInt32(1), [&](Value *Round) {
    Value *Earlier = Before(B.CreateShl(B.getInt32(1), Round));
    Value *Sum = R.apply(B, Earlier, B.CreateLoad(C.Result, At(Id)));
    barrier(C, LocalFence);
    B.CreateStore(Sum, At(Id));
    barrier(C, LocalFence);
  });
  GroupOperation Kind = operationOf(C.Name);
  return Truth(
      Kind == GroupOperation::ExclusiveScan
          ? Before(B.getInt32(1))
          : B.CreateLoad(C.Result,
                         At(Kind == GroupOperation::Reduce ? Last : Id)));
}

Value *lowerWorkGroup(BuiltinCall &C) {
  Value *Result = C.Name.ends_with("broadcast") ? broadcast(C) : scan(C);
  // The next call uses the same memory.
  barrier(C, LocalFence);
  return Result;
}

} // namespace gpucc::vulkan
