// Computes in 32 bits what size_t made 64 bits wide.
//
// Ids and offsets are 32-bit in a shader, so most of that arithmetic starts
// with an extension and ends in a truncation. Many GPUs emulate 64-bit
// integers, and some lack them. Unlike LLVM's own narrowing, this does not wait
// for the wide value to have no other use.
//
// Needs memory lowered. Leaves the wide values for the optimiser to remove.

#include "Shader.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace PatternMatch;

namespace gpucc::vulkan {
namespace {

class Narrower {
public:
  explicit Narrower(Function &F)
      : F(F), Word(Type::getInt32Ty(F.getContext())) {}
  void run();

private:
  bool isWord(const Value *V) const {
    return computeKnownBits(V, F.getDataLayout()).countMaxActiveBits() <= 32;
  }
  Value *lowHalf(Value *V, unsigned Depth = 0);
  void divide(BinaryOperator &Division);
  Value *compareMixed(ICmpInst &Compare);
  Value *compareCounter(ICmpInst &Compare);
  Value *compare(ICmpInst &Compare) {
    Value *Narrow = compareMixed(Compare);
    return Narrow ? Narrow : compareCounter(Compare);
  }

  Function &F;
  IntegerType *Word;
  DenseMap<Value *, Value *> Halves;
};

} // namespace

Value *Narrower::lowHalf(Value *V, unsigned Depth) {
  constexpr unsigned MaxDepth = 64;
  if (Value *Known = Halves.lookup(V))
    return Known;
  auto *I = dyn_cast<Instruction>(V);
  IRBuilder<> B(F.getContext());
  B.SetInsertPoint(I ? *I->getInsertionPointAfterDef()
                     : F.getEntryBlock().getFirstInsertionPt());
  if (!I || Depth > MaxDepth)
    return Halves[V] = B.CreateTrunc(V, Word);

  auto Operand = [&](unsigned Index) {
    return lowHalf(I->getOperand(Index), Depth + 1);
  };
  if (auto *Wide = dyn_cast<PHINode>(I)) {
    PHINode *Phi = PHINode::Create(Word, Wide->getNumIncomingValues(), "",
                                   Wide->getIterator());
    Halves[V] = Phi;
    for (auto [Index, Block] : enumerate(Wide->blocks()))
      Phi->addIncoming(Operand(Index), Block);
    return Phi;
  }
  Value *Half = nullptr;
  if (isa<ZExtInst, SExtInst>(I)) {
    Half = B.CreateIntCast(I->getOperand(0), Word, isa<SExtInst>(I));
  } else if (isa<SelectInst>(I)) {
    Value *True = Operand(1), *False = Operand(2);
    Half = B.CreateSelect(I->getOperand(0), True, False);
  } else if (I->isBitwiseLogicOp() ||
             is_contained(
                 {Instruction::Add, Instruction::Sub, Instruction::Mul},
                 I->getOpcode()) ||
             match(I, m_Shl(m_Value(), m_SpecificInt_ICMP(ICmpInst::ICMP_ULT,
                                                          APInt(64, 32))))) {
    Value *Left = Operand(0), *Right = Operand(1);
    Half = B.CreateBinOp(cast<BinaryOperator>(I)->getOpcode(), Left, Right);
  } else {
    Half = B.CreateTrunc(V, Word);
  }
  return Halves[V] = Half;
}

/// `get_global_id(0) < n` extends one side with zeros, and the other by its
/// sign.
Value *Narrower::compareMixed(ICmpInst &Compare) {
  ICmpInst::Predicate Order = {};
  Value *Unsigned = nullptr, *Signed = nullptr;
  if (!match(&Compare, m_c_ICmp(Order, m_ZExt(m_Value(Unsigned)),
                                m_SExt(m_Value(Signed)))) ||
      Unsigned->getType() != Word || Signed->getType() != Word)
    return nullptr;
  IRBuilder<> B(&Compare);
  Value *IfNegative = B.CreateICmp(Order, B.getInt32(0), B.getInt32(-1));
  Value *Otherwise = B.CreateICmp(
      ICmpInst::isSigned(Order) ? ICmpInst::getUnsignedPredicate(Order) : Order,
      Unsigned, Signed);
  return B.CreateSelect(B.CreateIsNeg(Signed), IfNegative, Otherwise);
}

/// Whether \p From leads to \p To only when \p Condition holds.
static bool isGuarded(const BasicBlock *From, const BasicBlock *To,
                      const Value *Condition) {
  const auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
  if (Branch && Branch->isUnconditional() && From->getSinglePredecessor()) {
    To = std::exchange(From, From->getSinglePredecessor());
    Branch = dyn_cast<BranchInst>(From->getTerminator());
  }
  return Branch && Branch->isConditional() &&
         Branch->getCondition() == Condition && Branch->getSuccessor(1) != To;
}

/// A loop that goes on while `(i += step) < n` keeps i below n. If n and the
/// step are words, so is i, and a sum that carries ends the loop.
Value *Narrower::compareCounter(ICmpInst &Compare) {
  auto *Next = dyn_cast<BinaryOperator>(Compare.getOperand(0));
  PHINode *Counter = nullptr;
  Value *Start = nullptr, *Step = nullptr, *Limit = Compare.getOperand(1);
  if (Compare.getPredicate() != ICmpInst::ICMP_ULT || !Next ||
      Next->getOpcode() != Instruction::Add ||
      !matchSimpleRecurrence(Next, Counter, Start, Step) || !isWord(Start) ||
      !isWord(Step) || !isWord(Limit) ||
      !isGuarded(
          Counter->getIncomingBlock(Counter->getIncomingValue(0) != Next),
          Counter->getParent(), &Compare))
    return nullptr;
  Value *Low[] = {lowHalf(Counter), lowHalf(Step), lowHalf(Limit)};
  IRBuilder<> B(&Compare);
  return B.CreateICmpULT(
      B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Low[0], Low[1]), Low[2]);
}

/// `get_global_id(0) / n` divides a word. A larger divisor does not go into it.
void Narrower::divide(BinaryOperator &Division) {
  IRBuilder<> B(&Division);
  unsigned Opcode = Division.getOpcode();
  bool IsSigned = Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  bool IsRest = Opcode == Instruction::URem || Opcode == Instruction::SRem;
  Value *Divisor = Division.getOperand(1);
  Value *Size =
      IsSigned ? B.CreateBinaryIntrinsic(Intrinsic::abs, Divisor, B.getFalse())
               : Divisor;
  Value *Fits = B.CreateICmpULE(Size, B.getInt64(UINT32_MAX));
  Value *Low = B.CreateTrunc(Division.getOperand(0), Word);
  Value *By = B.CreateSelect(Fits, B.CreateTrunc(Size, Word), B.getInt32(1));
  Value *Result = B.CreateZExt(
      IsRest ? B.CreateSelect(Fits, B.CreateURem(Low, By), Low)
             : B.CreateSelect(Fits, B.CreateUDiv(Low, By), B.getInt32(0)),
      Division.getType());
  if (IsSigned && !IsRest)
    Result =
        B.CreateSelect(B.CreateIsNeg(Divisor), B.CreateNeg(Result), Result);
  replaceAndErase(Division, Result);
}

void Narrower::run() {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (I.isIntDivRem() && I.getType()->isIntegerTy(64) &&
        isWord(I.getOperand(0)))
      divide(cast<BinaryOperator>(I));

  SmallVector<std::pair<Instruction *, Value *>> Replacements;
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (!isa<TruncInst, ICmpInst>(I) ||
        !I->getOperand(0)->getType()->isIntegerTy(64))
      continue;
    Value *New = isa<ICmpInst>(I)       ? compare(cast<ICmpInst>(*I))
                 : I->getType() == Word ? lowHalf(I->getOperand(0))
                                        : nullptr;
    if (New)
      Replacements.emplace_back(I, New);
  }
  // One replacement may be the other's old value, which then stays in use.
  for (auto [Old, New] : Replacements)
    Old->replaceAllUsesWith(New);
}

PreservedAnalyses NarrowIndicesPass::run(Module &M, ModuleAnalysisManager &) {
  return forEachDefinition(M, [](Function &F) { Narrower(F).run(); });
}

} // namespace gpucc::vulkan
