#include "Collectives.h"
#include "ControlFlow.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gpucc::hip {
namespace {

/// Calls the library's collectives, with the memory that they need.
class Lowering {
public:
  Lowering(Function &Kernel, bool InHardware)
      : Kernel(Kernel), InHardware(InHardware) {}
  void run();

private:
  void lower(CallInst &Call, Value *IsActive);
  Value *any(IRBuilderBase &B, Value *Vote, bool InBlock);

  Function &Kernel;
  const bool InHardware;
  bool OrdersMemory = false;
  GlobalVariable *Scratch = nullptr, *Votes = nullptr;
  AllocaInst *Round = nullptr;
};

} // namespace

/// Whether a lane may use what another has stored, or store over what another
/// has read. As for lock step, two arguments are taken for two buffers.
static bool mayPassThroughMemory(Function &Kernel) {
  struct Uses {
    unsigned All = 0, Atomics = 0;
    bool IsWritten = false;
  };
  DenseMap<const Value *, Uses> Objects;
  for (Instruction &I : instructions(Kernel)) {
    if (isa<MemIntrinsic>(I) || (calleeOf(I) && !calleeOf(I)->isDeclaration() &&
                                 I.mayReadOrWriteMemory()))
      return true;
    Value *Address = commonAddressOf(I);
    if (!Address)
      continue;
    const Value *Object = getUnderlyingObject(Address, /*MaxLookup=*/0);
    const auto *Variable = dyn_cast<GlobalVariable>(Object);
    if (!isa<Argument, GlobalVariable>(Object) ||
        (Variable && isDynamicShared(*Variable)))
      return true;
    Uses &Of = Objects[Object];
    ++Of.All;
    Of.Atomics += I.isAtomic();
    Of.IsWritten |= !isa<LoadInst>(I);
  }
  return any_of(make_second_range(Objects), [](const Uses &Of) {
    return Of.IsWritten && Of.All > 1 && Of.Atomics < Of.All;
  });
}

void Lowering::lower(CallInst &Call, Value *IsActive) {
  IRBuilder<> B(&Call);
  bool InSubGroup = InHardware && !meetsBlock(Call);
  StringRef Name = calleeName(Call) == primitive::SyncWarp && !InSubGroup
                       ? StringRef(primitive::Barrier)
                       : calleeName(Call);
  SmallVector<Value *> Arguments;
  if (!Call.getType()->isVoidTy()) {
    if (!InSubGroup && !Scratch)
      Scratch = addScratch(Kernel, InHardware ? 1 : maxThreadsOf(Kernel));
    if (!InSubGroup)
      Arguments.push_back(Scratch);
    else if (OrdersMemory)
      callLibraryFunction(B, primitive::SyncWarp + "_in_sub_group",
                          B.getVoidTy());
    Arguments.push_back(IsActive);
  }
  // A thread that only attends has not computed the operands.
  for (Value *Operand : Call.args())
    Arguments.push_back(
        isa<ConstantInt>(Operand)
            ? Operand
            : B.CreateSelect(IsActive, Operand,
                             Constant::getNullValue(Operand->getType())));
  replaceAndErase(Call,
                  callLibraryFunction(
                      B, Name + (InSubGroup ? "_in_sub_group" : "_together"),
                      Call.getType(), Arguments));
}

Value *Lowering::any(IRBuilderBase &B, Value *Vote, bool InBlock) {
  if (InHardware && !InBlock)
    return callLibraryFunction(B, "__gpucc_any_in_sub_group", B.getInt1Ty(),
                               Vote);
  Type *Word = B.getInt32Ty();
  if (!Votes) {
    Votes = addScratch(Kernel, 2);
    IRBuilder<> Entry(&*Kernel.front().begin());
    Round = Entry.CreateAlloca(Word);
    Entry.SetInsertPoint(Kernel.front().getTerminator());
    for (Value *Start : {cast<Value>(Round), cast<Value>(Votes),
                         Entry.CreateConstGEP1_32(Word, Votes, 1)})
      Entry.CreateStore(Entry.getInt32(0), Start);
    callLibraryFunction(Entry, primitive::Barrier + "_together",
                        Entry.getVoidTy());
  }
  Value *Number = B.CreateAdd(B.CreateLoad(Word, Round), B.getInt32(1));
  B.CreateStore(Number, Round);
  return callLibraryFunction(B, "__gpucc_any_together", B.getInt1Ty(),
                             {Votes, Number, Vote});
}

void Lowering::run() {
  // Lock-step code counts on every collective as a barrier of its warp.
  OrdersMemory = InHardware && mayPassThroughMemory(Kernel);
  auto Lower = [&](CallInst &Call, Value *IsActive) { lower(Call, IsActive); };
  auto Any = [&](IRBuilderBase &B, Value *Vote, bool InBlock) {
    return any(B, Vote, InBlock);
  };
  convergeKernel(Kernel, {Lower, Any});
}

void emulateWarps(Function &Kernel) {
  Lowering(Kernel, /*InHardware=*/false).run();
}

static bool asksForIndex(const Instruction &I) {
  return calleeName(I) == LocalIndex || calleeName(I) == GlobalIndex;
}

static void numberBySubGroup(CallInst &Query) {
  IRBuilder<> B(&Query);
  Value *Axis = Query.getArgOperand(0);
  Value *Index =
      B.CreateZExt(callLibraryFunction(B, "__gpucc_index_by_sub_group",
                                       B.getInt32Ty(), Axis),
                   Query.getType());
  if (calleeName(Query) == GlobalIndex) {
    auto Ask = [&](StringRef Name) {
      CallInst *Call = callLibraryFunction(B, Name, Query.getType(), Axis);
      Call->getCalledFunction()->setAttributes(
          Query.getCalledFunction()->getAttributes());
      return Call;
    };
    Value *Block = Ask(BlockIndex);
    Index = B.CreateAdd(B.CreateMul(Block, Ask(BlockSize)), Index);
  }
  replaceAndErase(Query, Index);
}

void useHardwareWarps(Function &Kernel) {
  Lowering(Kernel, /*InHardware=*/true).run();
  FunctionSet Asking = functionsReaching(*Kernel.getParent(), asksForIndex);
  inlineCalls(Kernel, [&](CallInst &Call) {
    return Asking.contains(Call.getCalledFunction());
  });
  for (Instruction &I : make_early_inc_range(instructions(Kernel)))
    if (asksForIndex(I))
      numberBySubGroup(cast<CallInst>(I));
}

} // namespace gpucc::hip
