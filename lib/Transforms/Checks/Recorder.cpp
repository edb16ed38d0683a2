#include "../HIP/Internal.h"
#include "Checks.h"
#include "gpucc/Transforms/Scopes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using gpucc::offload::AccessFault;

namespace gpucc::checks {

/// The innermost that is not in gpucc's own headers, such as atomicAdd's.
static std::string placeOf(const Instruction &I) {
  for (const DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
    if (At->getLine() && !At->getFilename().contains("share/gpucc/include/"))
      return (At->getFilename() + ":" + Twine(At->getLine()) + ":" +
              Twine(At->getColumn()))
          .str();
  return "";
}

uint32_t Legend::access(const Instruction &I, bool Writes) {
  std::string Place = placeOf(I);
  auto [Entry, IsNew] =
      Accesses[Writes].try_emplace(Place, Checks.Accesses.size() + 1);
  if (IsNew)
    Checks.Accesses.push_back({Place, Writes});
  return Entry->second;
}

uint32_t Legend::object(const Twine &Description) {
  auto [Entry, IsNew] =
      Objects.try_emplace(Description.str(), Checks.Objects.size() + 1);
  if (IsNew)
    Checks.Objects.push_back(Description.str());
  return Entry->second;
}

Recorder::Recorder(const Subject &S) : S(S) {
  IRBuilder<> B(&S.F.front().front());
  for (auto [Index, Slot] : enumerate(Kept)) {
    Type *T = Index <= Object ? B.getInt32Ty() : S.indexType();
    Slot = B.CreateAlloca(T);
    B.CreateStore(Constant::getNullValue(T), Slot);
  }
}

void Recorder::record(Builder &B, Value *IsFault, uint32_t Number,
                      const Access &A, const Bounds &Of, Value *At) {
  Value *IsFirst = B.CreateAnd(
      IsFault,
      B.CreateIsNull(B.CreateLoad(B.getInt32Ty(), Kept[AccessNumber])));
  Value *Parts[Count] = {B.getInt32(Number), Of.Object, A.Bytes, At, Of.Size};
  for (auto [Slot, Part] : zip(Kept, Parts))
    B.CreateStore(
        B.CreateSelect(IsFirst, Part, B.CreateLoad(Part->getType(), Slot)),
        Slot);
}

void Recorder::reportBefore(Instruction &Exit) {
  IRBuilder<> B(&Exit);
  auto Read = [&](unsigned Part) {
    return B.CreateLoad(Kept[Part]->getAllocatedType(), Kept[Part]);
  };
  auto Enter = [&](Value *Condition) {
    B.SetInsertPoint(SplitBlockAndInsertIfThen(Condition, B.GetInsertPoint(),
                                               /*Unreachable=*/false));
  };
  auto Write = [&](size_t At, Value *Part) {
    B.CreateStore(Part, B.CreateConstGEP1_32(B.getInt8Ty(), S.Buffer, At));
  };
  Value *Number = Read(AccessNumber);
  Enter(B.CreateIsNotNull(Number));
  Value *Claim = B.CreateAtomicCmpXchg(
      S.Buffer, B.getInt32(0), Number, std::nullopt, AtomicOrdering::Monotonic,
      AtomicOrdering::Monotonic, syncScopeOf(DeviceScope, B.getContext()));
  Enter(B.CreateIsNull(B.CreateExtractValue(Claim, 0)));

  Write(offsetof(AccessFault, Object), Read(Object));
  for (unsigned I = 0; I < 3; ++I)
    for (auto [At, Query] :
         {std::pair(offsetof(AccessFault, Item),
                    S.IsOfHIPProgram ? hip::LocalIndex : hip::GlobalIndex),
          std::pair(offsetof(AccessFault, Group), hip::BlockIndex)}) {
      CallInst *Id =
          hip::callLibraryFunction(B, Query, S.indexType(), B.getInt32(I));
      Id->getCalledFunction()->setDoesNotAccessMemory();
      Write(At + I * sizeof(uint32_t), B.CreateTrunc(Id, B.getInt32Ty()));
    }
  // In two words each, since a device may have no wider integer.
  for (auto [At, Part] : {std::pair(offsetof(AccessFault, Bytes), Bytes),
                          std::pair(offsetof(AccessFault, Offset), Offset),
                          std::pair(offsetof(AccessFault, Size), Size)}) {
    Value *Whole = B.CreateIntCast(Read(Part), B.getInt64Ty(), Part == Offset);
    Write(At, B.CreateTrunc(Whole, B.getInt32Ty()));
    Write(At + sizeof(uint32_t),
          B.CreateTrunc(B.CreateLShr(Whole, 32), B.getInt32Ty()));
  }
}

void Recorder::reportAtExits() {
  SmallVector<Instruction *> Exits;
  // An assertion may fail for the zero that a faulty load has given.
  for (Instruction &I : instructions(S.F))
    if (isa<ReturnInst>(I) ||
        (isa<CallInst>(I) && cast<CallInst>(I).doesNotReturn()))
      Exits.push_back(&I);
  for (Instruction *Exit : Exits)
    reportBefore(*Exit);
}

} // namespace gpucc::checks
