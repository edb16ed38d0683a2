// Vulkan has nothing stronger than acquire and release, with which a load may
// pass an earlier store. But an update always reads the latest value, so those
// that acquire and release at one address all synchronise, one after another.
// If every access is such an update, all that they observe of one another is
// also an order of happening before, and that is sequential consistency.

#include "Atomics.h"
#include "gpucc/Transforms/Synchronization.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc::vulkan {

using Mask = spv::MemorySemanticsMask;
static constexpr auto Sequential = AtomicOrdering::SequentiallyConsistent;

static void makeSequential(Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    Load->setOrdering(Sequential);
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    Store->setOrdering(Sequential);
  else if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    Update->setOrdering(Sequential);
  else
    cast<AtomicCmpXchgInst>(I).setSuccessOrdering(Sequential);
}

void replaceSequentialFences(Shader &S, Function &F) {
  constexpr auto Strong = uint32_t(Mask::SequentiallyConsistent);
  bool Found = false;
  for (Instruction &I : instructions(F)) {
    const Primitive *Call = S.primitiveOf(I);
    if (!Call || Call->Opcode != Op::OpMemoryBarrier)
      continue;
    auto *Semantics = cast<ConstantInt>(I.getOperand(1));
    Found |= Semantics->getZExtValue() & Strong;
    I.setOperand(1, ConstantInt::get(Semantics->getType(),
                                     (Semantics->getZExtValue() & ~Strong) |
                                         uint32_t(Mask::AcquireRelease)));
  }
  for (Instruction &I : instructions(F))
    if (Found && I.isAtomic())
      makeSequential(I);
}

Value *scopeFor(IRBuilderBase &B, const Variable &V) {
  return B.getInt32(uint32_t(V.Storage == StorageClass::Workgroup
                                 ? spv::Scope::Workgroup
                                 : spv::Scope::Device));
}

static Value *semantics(IRBuilderBase &B, bool Acquires, bool Releases) {
  if (!Acquires && !Releases)
    return B.getInt32(0);
  Mask Order = !Releases   ? Mask::Acquire
               : !Acquires ? Mask::Release
                           : Mask::AcquireRelease;
  return B.getInt32(
      uint32_t(Order | Mask::UniformMemory | Mask::WorkgroupMemory));
}

/// ExpandAtomics has made loops of the others.
static Op opcodeOf(AtomicRMWInst::BinOp Operation) {
  static constexpr std::pair<AtomicRMWInst::BinOp, Op> Opcodes[] = {
      {AtomicRMWInst::Add, Op::OpAtomicIAdd},
      {AtomicRMWInst::Sub, Op::OpAtomicISub},
      {AtomicRMWInst::And, Op::OpAtomicAnd},
      {AtomicRMWInst::Or, Op::OpAtomicOr},
      {AtomicRMWInst::Xor, Op::OpAtomicXor},
      {AtomicRMWInst::Min, Op::OpAtomicSMin},
      {AtomicRMWInst::Max, Op::OpAtomicSMax},
      {AtomicRMWInst::UMin, Op::OpAtomicUMin},
      {AtomicRMWInst::UMax, Op::OpAtomicUMax},
      {AtomicRMWInst::Xchg, Op::OpAtomicExchange}};
  return find_if(Opcodes, [&](auto &Row) { return Row.first == Operation; })
      ->second;
}

Value *callAtomic(Shader &S, IRBuilderBase &B, const Instruction &Atomic,
                  const Variable &V, Value *Index) {
  if (orderOf(Atomic) == Sequential && !isa<AtomicRMWInst>(Atomic)) {
    bool Stores = isa<StoreInst>(Atomic);
    Value *Old = S.call(
        B, {Stores ? Op::OpAtomicExchange : Op::OpAtomicOr, {}, &V},
        Effects::Writes, V.Element,
        {Index, scopeFor(B, V), semantics(B, true, true),
         Stores ? Atomic.getOperand(0) : Constant::getNullValue(V.Element)});
    // A swap that fails is only a load, so it comes after such an update.
    if (!isa<AtomicCmpXchgInst>(Atomic))
      return Stores ? nullptr : Old;
  }
  bool Acquires = acquires(Atomic);
  SmallVector<Value *> Operands = {Index, scopeFor(B, V),
                                   semantics(B, Acquires, releases(Atomic))};
  Op Opcode = Op::OpAtomicLoad;
  if (isa<StoreInst>(Atomic)) {
    Opcode = Op::OpAtomicStore;
    Operands.push_back(Atomic.getOperand(0));
  } else if (const auto *Update = dyn_cast<AtomicRMWInst>(&Atomic)) {
    Opcode = opcodeOf(Update->getOperation());
    Operands.push_back(Atomic.getOperand(1));
  } else if (isa<AtomicCmpXchgInst>(Atomic)) {
    Opcode = Op::OpAtomicCompareExchange;
    Operands.append({semantics(B, Acquires, false), Atomic.getOperand(2),
                     Atomic.getOperand(1)});
  }
  return S.call(B, {Opcode, {}, &V}, Effects::Writes,
                isa<StoreInst>(Atomic) ? B.getVoidTy() : V.Element, Operands);
}

} // namespace gpucc::vulkan
