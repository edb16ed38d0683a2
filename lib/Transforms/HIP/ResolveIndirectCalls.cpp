// Removes function pointers, which SPIR-V lacks, from a whole program.
//
// Each function whose address is taken gets a number, which stands for that
// address from then on. An indirect call becomes a choice among the functions
// that it may reach. One that can reach none stays, and is reported later.
//
// An object, or a pointer, may come from a kernel of another file. So a number
// is a hash of the function's name: an inline function has the same one in
// every file, and a number that this file does not know ends the kernel with a
// message.
//
// Needs the optimiser to have found the targets that it can. Leaves no
// function's address, and may leave calls to the library.

#include "Internal.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpucc::hip {
namespace {

struct Candidate {
  Function *Callee;
  uint64_t Number;
  /// Its offsets from the address points of the vtables that hold it.
  SmallVector<int64_t, 1> Slots;
};

} // namespace

/// The entries before an address point: the offset to the top, and the RTTI.
/// A class with virtual bases has more, and its functions match any slot.
static constexpr int64_t AddressPoint = 2, AnySlot = -1;

static void findSlots(const Module &M,
                      MapVector<Function *, Candidate> &Candidates) {
  for (const GlobalVariable &Group : M.globals()) {
    StringRef Name = Group.getName();
    if (!Group.hasInitializer() ||
        !(Name.starts_with("_ZTV") || Name.starts_with("_ZTC")))
      continue;
    for (const Value *Table : Group.getInitializer()->operands()) {
      const auto *Entries = dyn_cast<ConstantArray>(Table);
      if (!Entries)
        continue;
      auto At = [&](int64_t Index) {
        return dyn_cast<Function>(
            Entries->getOperand(Index)->stripPointerCastsAndAliases());
      };
      int64_t Count = Entries->getNumOperands();
      bool IsPlain = Count > AddressPoint && At(AddressPoint);
      for (int64_t Index = 0; Index < Count; ++Index)
        if (auto *Found = Candidates.find(At(Index)); Found != Candidates.end())
          Found->second.Slots.push_back(
              IsPlain
                  ? (Index - AddressPoint) * M.getDataLayout().getPointerSize()
                  : AnySlot);
    }
  }
}

/// A virtual call loads its target from a constant offset in a table whose
/// address it has loaded. Only a vtable holds the address of a virtual
/// function.
static bool mayReach(const CallInst &Call, const Candidate &C) {
  if (Call.getFunctionType() != C.Callee->getFunctionType())
    return false;
  const auto *Entry =
      dyn_cast<LoadInst>(Call.getCalledOperand()->stripPointerCasts());
  const DataLayout &Layout = Call.getModule()->getDataLayout();
  APInt Offset(Layout.getPointerSizeInBits(), 0);
  const auto *Table = dyn_cast_or_null<LoadInst>(
      Entry ? Entry->getPointerOperand()->stripAndAccumulateConstantOffsets(
                  Layout, Offset, true)
            : nullptr);
  if (!Table)
    return true;
  if (!C.Slots.empty())
    return is_contained(C.Slots, Offset.getSExtValue()) ||
           is_contained(C.Slots, AnySlot);
  // Optimised code says which tables are vtables.
  const MDNode *Access = Table->getMetadata(LLVMContext::MD_tbaa);
  return !Access || !Access->isTBAAVtableAccess();
}

static void dispatch(CallInst &Call, ArrayRef<const Candidate *> Targets) {
  BasicBlock *Head = Call.getParent(), *Tail = Head->splitBasicBlock(&Call);
  Head->getTerminator()->eraseFromParent();
  IRBuilder<> B(&Call);
  PHINode *Result = Call.getType()->isVoidTy()
                        ? nullptr
                        : B.CreatePHI(Call.getType(), Targets.size());
  auto NewArm = [&] {
    return BasicBlock::Create(Call.getContext(), "", Head->getParent(), Tail);
  };
  BasicBlock *Stray = NewArm();
  B.SetInsertPoint(Stray);
  // No other host could be told, and to it the call is undefined.
  if (needsRuntime(*Head->getModule()))
    callLibraryFunction(B, "__gpucc_stray_call", B.getVoidTy());
  B.CreateUnreachable();
  B.SetInsertPoint(Head);
  SwitchInst *Choice = B.CreateSwitch(
      B.CreatePtrToInt(Call.getCalledOperand(), B.getInt64Ty()), Stray);
  for (const Candidate *Target : Targets) {
    BasicBlock *Arm = NewArm();
    Choice->addCase(B.getInt64(Target->Number), Arm);
    B.SetInsertPoint(Arm);
    auto *Direct = B.Insert(cast<CallInst>(Call.clone()));
    Direct->setCalledFunction(Target->Callee);
    B.CreateBr(Tail);
    if (Result)
      Result->addIncoming(Direct, Arm);
  }
  if (Result)
    Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

static void replaceAddress(Constant &Address, uint64_t Number) {
  // A number has no address space to be cast from.
  for (User *U : SmallVector<User *>(Address.users()))
    if (auto *Cast = dyn_cast<ConstantExpr>(U);
        Cast && isa<AddrSpaceCastOperator>(Cast))
      replaceAddress(*Cast, Number);
  Constant *New = ConstantExpr::getIntToPtr(
      ConstantInt::get(Type::getInt64Ty(Address.getContext()), Number),
      Address.getType());
  Address.replaceUsesWithIf(New, [&](Use &U) {
    auto *Call = dyn_cast<CallInst>(U.getUser());
    return !isa<Function>(Address) || !Call || !Call->isCallee(&U);
  });
}

static constexpr StringLiteral HomeAttribute = "gpucc-home";

/// Keeps the addresses of a file's static functions apart from those of
/// namesakes in other files. It comes before the module is closed.
PreservedAnalyses NoteHomePass::run(Module &M, ModuleAnalysisManager &) {
  std::string Home = utohexstr(xxh3_64bits(P.Source));
  for (Function &F : M)
    if (F.hasLocalLinkage() && F.hasAddressTaken())
      F.addFnAttr(HomeAttribute, Home);
  return PreservedAnalyses::none();
}

static uint64_t numberOf(const Function &F) {
  // Two files may each have a static function of one name.
  uint64_t Hash =
      xxh3_64bits(F.getName().str() +
                  F.getFnAttribute(HomeAttribute).getValueAsString().str());
  // An odd pointer to a member is a virtual one, and zero is null.
  return Hash << 5 | 16;
}

PreservedAnalyses ResolveIndirectCallsPass::run(Module &M,
                                                ModuleAnalysisManager &) {
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
  MapVector<Function *, Candidate> Candidates;
  for (Function &F : M) {
    F.removeDeadConstantUsers();
    if (!F.empty() && !isKernel(F) &&
        F.hasAddressTaken(nullptr, false, true, /*IngoreLLVMUsed=*/true))
      Candidates.insert({&F, {&F, numberOf(F)}});
  }
  if (Candidates.empty())
    return PreservedAnalyses::none();
  P.HasNewCalls = true;
  findSlots(M, Candidates);

  for (CallInst *Call : instructionsOf<CallInst>(M)) {
    if (Call->isInlineAsm() || Call->getCalledFunction())
      continue;
    SmallVector<const Candidate *> Targets;
    const Value *Known = Call->getCalledOperand()->stripPointerCasts();
    for (const auto &[F, C] : Candidates)
      if (mayReach(*Call, C) && (!isa<Function>(Known) || Known == F))
        Targets.push_back(&C);
    if (!Targets.empty())
      dispatch(*Call, Targets);
  }
  // A list of used symbols holds addresses too, and a constructor is reported.
  if (M.getNamedGlobal("llvm.global_ctors"))
    return PreservedAnalyses::none();
  removeFromUsedLists(M, [](Constant *C) { return isa<Function>(C); });
  for (auto &[F, C] : Candidates)
    replaceAddress(*F, C.Number);
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
