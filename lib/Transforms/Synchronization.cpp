#include "gpucc/Transforms/Synchronization.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace gpucc {

AtomicOrdering orderAt(const CallInst &Call, unsigned Position) {
  // OpenCL numbers these as C does.
  static constexpr AtomicOrdering Orders[] = {
      AtomicOrdering::Monotonic,      AtomicOrdering::Acquire,
      AtomicOrdering::Acquire,        AtomicOrdering::Release,
      AtomicOrdering::AcquireRelease, AtomicOrdering::SequentiallyConsistent};
  constexpr uint64_t Last = std::size(Orders) - 1;
  const auto *Known = Position < Call.arg_size()
                          ? dyn_cast<ConstantInt>(Call.getArgOperand(Position))
                          : nullptr;
  return Orders[Known ? Known->getLimitedValue(Last) : Last];
}

AtomicRMWInst::BinOp operationOf(const Builtin &Atomic, const Type &T) {
  using RMW = AtomicRMWInst;
  StringRef Name = Atomic.Name;
  Name.consume_back("_explicit");
  bool IsFloat = T.isFloatingPointTy(),
       IsSigned = !(Atomic.UnsignedArguments & 1);
  return StringSwitch<RMW::BinOp>(Name.rsplit('_').second)
      .Cases("add", "inc", IsFloat ? RMW::FAdd : RMW::Add)
      .Cases("sub", "dec", IsFloat ? RMW::FSub : RMW::Sub)
      .Case("min", IsFloat    ? RMW::FMin
                   : IsSigned ? RMW::Min
                              : RMW::UMin)
      .Case("max", IsFloat    ? RMW::FMax
                   : IsSigned ? RMW::Max
                              : RMW::UMax)
      .Case("and", RMW::And)
      .Case("or", RMW::Or)
      .Case("xor", RMW::Xor)
      .Default(RMW::Xchg);
}

AtomicOrdering orderOf(const Instruction &Atomic) {
  if (const auto *Load = dyn_cast<LoadInst>(&Atomic))
    return Load->getOrdering();
  if (const auto *Store = dyn_cast<StoreInst>(&Atomic))
    return Store->getOrdering();
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&Atomic))
    return Update->getOrdering();
  return cast<AtomicCmpXchgInst>(Atomic).getMergedOrdering();
}

bool acquires(const Instruction &Atomic) {
  return isAcquireOrStronger(orderOf(Atomic)) && !isa<StoreInst>(Atomic);
}

bool releases(const Instruction &Atomic) {
  return isReleaseOrStronger(orderOf(Atomic)) && !isa<LoadInst>(Atomic);
}

} // namespace gpucc
