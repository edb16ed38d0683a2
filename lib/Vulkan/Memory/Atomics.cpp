#include "Atomics.h"

using namespace llvm;

namespace gpucc::vulkan {

AtomicOrdering orderOf(const Instruction &Atomic) {
  if (const auto *Load = dyn_cast<LoadInst>(&Atomic))
    return Load->getOrdering();
  if (const auto *Store = dyn_cast<StoreInst>(&Atomic))
    return Store->getOrdering();
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&Atomic))
    return Update->getOrdering();
  return cast<AtomicCmpXchgInst>(Atomic).getMergedOrdering();
}

Value *scopeFor(IRBuilderBase &B, const Variable &V) {
  return B.getInt32(uint32_t(V.Storage == StorageClass::Workgroup
                                 ? spv::Scope::Workgroup
                                 : spv::Scope::Device));
}

/// Vulkan has nothing stronger than acquire and release.
static Value *semantics(IRBuilderBase &B, bool Acquires, bool Releases) {
  using Mask = spv::MemorySemanticsMask;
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
  bool Acquires =
      isAcquireOrStronger(orderOf(Atomic)) && !isa<StoreInst>(Atomic);
  bool Releases =
      isReleaseOrStronger(orderOf(Atomic)) && !isa<LoadInst>(Atomic);
  SmallVector<Value *> Operands = {Index, scopeFor(B, V),
                                   semantics(B, Acquires, Releases)};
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
