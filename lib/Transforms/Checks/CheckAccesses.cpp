// -fsanitize=address: checks each access against the bounds of its object.
//
// Calls are inlined, so that a pointer can be followed from its object to its
// use. A faulty access is not made. The work-item then leaves the kernel,
// unless others may be waiting for it: in that case it goes on, and a load has
// given it zero.
//
// Needs a whole program with lines, before the optimiser has dropped what is
// undefined. Leaves each kernel with a last argument for Offload/Checks.h, or
// in a HIP program with calls of primitive::Checks and of the library.

#include "../Cooperation.h"
#include "../HIP/Internal.h"
#include "../HintVectorType.h"
#include "Checks.h"
#include "gpucc/Transforms/PassRunner.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace gpucc::checks;

namespace gpucc {

static bool holdsPointer(const Type *T) {
  return T->isPointerTy() || T->isTargetExtTy() ||
         any_of(T->subtypes(), holdsPointer);
}

/// Whether it is only ever loaded and stored, and from its start.
static bool staysInPlace(const Value &Pointer) {
  return all_of(Pointer.uses(), [](const Use &U) {
    const auto *I = cast<Instruction>(U.getUser());
    return isa<LoadInst>(I) || I->isLifetimeStartOrEnd() ||
           (isa<StoreInst>(I) && U.getOperandNo() == 1) ||
           (isa<AddrSpaceCastInst>(I) && staysInPlace(*I));
  });
}

/// Takes pointers out of variables. SROA would also delete the accesses that it
/// sees to be out of bounds, so the other variables are kept from it.
static void exposePointers(Function &F, ModuleAnalysisManager &Analyses) {
  IRBuilder<> B(F.getContext());
  Function *Keep = Function::Create(
      FunctionType::get(B.getVoidTy(), B.getPtrTy(), /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, "", F.getParent());
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && !holdsPointer(Variable->getAllocatedType()) &&
        !staysInPlace(*Variable))
      IRBuilder<>(Variable->getNextNode()).CreateCall(Keep, Variable);
  FunctionPassManager Passes =
      requiredPasses(SROAPass(SROAOptions::PreserveCFG));
  runOn(F, Passes, Analyses);
  for (User *Call : make_early_inc_range(Keep->users()))
    cast<Instruction>(Call)->eraseFromParent();
  Keep->eraseFromParent();
}

/// The two loads of a virtual call stay as they are, because their form tells
/// which functions it can reach.
static SmallVector<Instruction *> instructionsToCheck(Function &F) {
  SmallPtrSet<const Value *, 8> OfCalls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (auto *Slot = dyn_cast<LoadInst>(Call->getCalledOperand()))
        if (Value *Table =
                Slot->getPointerOperand()->stripInBoundsConstantOffsets();
            isa<LoadInst>(Table)) {
          OfCalls.insert(Slot);
          OfCalls.insert(Table);
        }
  SmallVector<Instruction *> Found(make_pointer_range(instructions(F)));
  erase_if(Found, [&](Instruction *I) { return OfCalls.contains(I); });
  return Found;
}

/// The blocks from whose start a work-item may yet meet another.
static DenseSet<const BasicBlock *> awaitedIn(const Function &F,
                                              const Cooperation &Shared) {
  SetVector<const BasicBlock *> Found;
  for (const Instruction &I : instructions(F))
    if (Shared.synchronizes(I) || I.isAtomic() || I.isVolatile() ||
        (calleeOf(I) && !calleeOf(I)->isDeclaration()))
      Found.insert(I.getParent());
  for (size_t I = 0; I < Found.size(); ++I)
    Found.insert(pred_begin(Found[I]), pred_end(Found[I]));
  return {Found.begin(), Found.end()};
}

namespace {
struct Guarded {
  Instruction *I;
  /// It follows the replacement of an earlier access by a choice.
  TrackingVH<Value> IsFault;
  bool MayLeave;
};
} // namespace

/// Null if \p I is always within its bounds.
static Value *faultOf(Instruction &I, const Subject &S, BoundsFinder &Finder,
                      Recorder &Faults) {
  Builder B(I.getContext(), InstSimplifyFolder(S.layout()));
  B.SetInsertPoint(&I);
  Value *Any = nullptr;
  for (const Access &A : accessesOf(I, B)) {
    Bounds Of = Finder.of(A.Pointer);
    Value *Offset = B.CreateAdd(Of.Offset, A.Offset);
    Value *IsOutside =
        B.CreateOr(B.CreateICmpUGT(Offset, Of.Size),
                   B.CreateICmpUGT(A.Bytes, B.CreateSub(Of.Size, Offset)));
    Value *IsFault = B.CreateAnd(
        {B.CreateIsNotNull(Of.Object), B.CreateIsNotNull(A.Bytes), IsOutside});
    if (IsFault == B.getFalse())
      continue;
    Faults.record(B, IsFault, S.Names.access(I, A.Writes), A, Of, Offset);
    Any = Any ? B.CreateOr(Any, IsFault) : IsFault;
  }
  return Any;
}

static void skipIf(Value *IsFault, Instruction &I) {
  IRBuilder<> B(&I);
  // All the work-items of a group have to make this call.
  if (Use *Count = countOfGroupCopy(I))
    return Count->set(B.CreateSelect(
        IsFault, Constant::getNullValue((*Count)->getType()), *Count));
  BasicBlock *Before = I.getParent();
  Instruction *End = SplitBlockAndInsertIfThen(B.CreateNot(IsFault), &I,
                                               /*Unreachable=*/false);
  if (!I.use_empty()) {
    PHINode *Result = PHINode::Create(I.getType(), 2, "", I.getIterator());
    I.replaceAllUsesWith(Result);
    Result->addIncoming(Constant::getNullValue(I.getType()), Before);
    Result->addIncoming(&I, End->getParent());
  }
  I.moveBefore(End);
}

static void check(const Subject &S, ArrayRef<Instruction *> Source,
                  const Cooperation &Shared) {
  DenseSet<const BasicBlock *> Awaited = awaitedIn(S.F, Shared);
  BoundsFinder Finder(S);
  Recorder Faults(S);
  std::vector<Guarded> All;
  for (Instruction *I : Source)
    if (Value *IsFault = faultOf(*I, S, Finder, Faults))
      All.push_back(
          {I, IsFault, S.Kernel && !Awaited.contains(I->getParent())});

  BasicBlock *Leave = nullptr;
  // From the end, so that each has little of its block left to move.
  for (auto &[I, IsFault, MayLeave] : reverse(All)) {
    if (!MayLeave) {
      skipIf(IsFault, *I);
      continue;
    }
    if (!Leave) {
      Leave = BasicBlock::Create(S.F.getContext(), "", &S.F);
      IRBuilder<>(Leave).CreateRetVoid();
    }
    BasicBlock *Before = I->getParent(), *After = Before->splitBasicBlock(I);
    ReplaceInstWithInst(Before->getTerminator(),
                        BranchInst::Create(Leave, After, IsFault));
  }
  Faults.reportAtExits();
}

/// OpenCL's descriptions of the arguments have to be as many as those.
static void extendDescriptions(Function &Kernel) {
  LLVMContext &Context = Kernel.getContext();
  auto Extend = [&](StringRef Kind, Metadata *More) {
    if (MDNode *Old = Kernel.getMetadata(("kernel_arg_" + Kind).str())) {
      SmallVector<Metadata *> All(Old->operands());
      All.push_back(More);
      Kernel.setMetadata(("kernel_arg_" + Kind).str(),
                         MDNode::get(Context, All));
    }
  };
  Extend("addr_space", ConstantAsMetadata::get(ConstantInt::get(
                           Type::getInt32Ty(Context), GlobalSpace)));
  for (auto [Kind, Text] :
       {std::pair<StringRef, StringRef>("access_qual", "none"),
        {"type", "uint*"},
        {"base_type", "uint*"},
        {"type_qual", ""},
        {"name", ChecksArgument}})
    Extend(Kind, MDString::get(Context, Text));
}

static Function &addArgument(Function &Old, KernelInterface &Interface,
                             FunctionInterface &Kernel) {
  Function &New =
      *withParameter(Old, PointerType::get(Old.getContext(), GlobalSpace));
  Old.replaceAllUsesWith(&New);
  Old.eraseFromParent();
  extendDescriptions(New);

  uint64_t Size = New.getDataLayout().getPointerSize(GlobalSpace);
  auto Word = TypeId(Interface.Types.size());
  Interface.Types.push_back({TypeKind::Unsigned, "unsigned int", 4, 4});
  Interface.Types.push_back({TypeKind::Pointer, "__global unsigned int *", Size,
                             Size, Word, 0, AddressSpace::Global});
  Parameter Added = {ChecksArgument,
                     "__global uint *",
                     Word + 1,
                     alignTo(Interface.argumentBytes(Kernel), Size),
                     PassingKind::Direct,
                     "ptr addrspace(1)",
                     0,
                     Rule::Scalar};
  for (const Parameter &P : Kernel.Arguments)
    if (P.Requested)
      Added.Requested =
          std::max(Added.Requested.value_or(DescriptorSlot()),
                   DescriptorSlot{P.Requested->Set, P.Requested->Binding + 1});
  Kernel.Arguments.push_back(Added);
  return New;
}

PreservedAnalyses CheckAccessesPass::run(Module &M,
                                         ModuleAnalysisManager &Analyses) {
  for (AllocaInst *Variable : instructionsOf<AllocaInst>(M))
    noteName(*Variable);
  FunctionSet Recursive = recursiveFunctions(M);
  for (Function &F : make_filter_range(M, isKernel))
    inlineCalls(F, [&](CallInst &Call) {
      return !Recursive.contains(Call.getCalledFunction());
    });
  eraseUnusedFunctions(M);

  StringMap<FunctionInterface *> Kernels;
  for (FunctionInterface &F : Described.Functions)
    if (F.IsKernel)
      Kernels[F.Symbol] = &F;
  bool IsProgram = hip::needsRuntime(M);
  Legend Names(Described.Checks.emplace());
  Cooperation Shared(M);
  for (Function *F : to_vector(make_pointer_range(M))) {
    FunctionInterface *Kernel = Kernels.lookup(F->getName());
    // A HIP program may still call the others through pointers.
    if (F->isDeclaration() || (isKernel(*F) ? !Kernel : !IsProgram))
      continue;
    if (!IsProgram)
      F = &addArgument(*F, Described, *Kernel);
    // A check chooses among addresses.
    if (Kernel)
      hintVectorType(*F);
    removeUnreachableBlocks(*F);
    exposePointers(*F, Analyses);
    SmallVector<Instruction *> Source = instructionsToCheck(*F);

    BasicBlock &Entry = F->front();
    Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca());
    IRBuilder<> B(Entry.getTerminator());
    Value *Buffer = nullptr;
    if (IsProgram) {
      CallInst *Query = hip::callLibraryFunction(B, hip::primitive::Checks,
                                                 B.getPtrTy(GlobalSpace));
      Query->getCalledFunction()->setDoesNotAccessMemory();
      Buffer = Query;
    } else {
      Buffer = F->getArg(F->arg_size() - 1);
    }
    check({*F, Kernel, Buffer, IsProgram, Names}, Source, Shared);
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
