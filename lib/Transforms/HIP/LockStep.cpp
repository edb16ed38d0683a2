// Supports code that relies on a warp's lanes running in lock step.
//
// Such code passes values between lanes through memory, with no barrier. A
// runtime on a CPU runs one thread far ahead of the next, and the optimiser
// keeps in a register what another lane is to read. So this runs before the
// optimiser, on a copy of each kernel into which its calls are inlined.
//
// A pair of accesses is suspect if they may be to one object, and no barrier
// lies between them. A rehearsal then shows which suspects are really made by
// different lanes at one address. Those get a barrier, and the copy takes the
// kernel's place. Any other kernel is left exactly as it was.
//
// Needs the source's accesses as they were written. Leaves calls of
// primitive::SyncWarp.

#include "Rehearsal.h"
#include "gpucc/Transforms/PassRunner.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include <numeric>

using namespace llvm;

namespace gpucc::hip {
namespace {

/// The accesses of one kernel to memory that threads have in common.
class Accesses {
public:
  Accesses(Function &Kernel, const Shape &Blocks);
  /// Returns true if any was needed.
  bool addBarriers(unsigned WarpSize);

private:
  struct Access {
    Instruction *By;
    bool IsShared = false;
    /// The accesses that it may depend on.
    BitVector Rivals;
  };
  void findRivals();
  /// Calls \p Visit for each access, in order, with those of its rivals that
  /// may have come since a barrier. It returns true if it has added one.
  void walk(function_ref<bool(unsigned, const BitVector &)> Visit);

  Function &Kernel;
  const Shape &Blocks;
  std::vector<Access> All;
  DenseMap<Instruction *, unsigned> Numbers;
  unsigned Granule = 16;
};

} // namespace

static SmallVector<Value *, 2> commonAddressesOf(Instruction &I) {
  if (Value *Address = commonAddressOf(I))
    return {Address};
  SmallVector<Value *, 2> Addresses;
  if (auto *Fill = dyn_cast<MemIntrinsic>(&I))
    for (Value *Operand : Fill->args())
      if (Operand->getType()->isPointerTy() &&
          !isa<AllocaInst>(getUnderlyingObject(Operand)))
        Addresses.push_back(Operand);
  return Addresses;
}

static bool writes(Instruction &I) {
  const auto *Fill = dyn_cast<MemIntrinsic>(&I);
  return Fill ? !isa<AllocaInst>(getUnderlyingObject(Fill->getDest()))
              : !isa<LoadInst>(I);
}

Accesses::Accesses(Function &Kernel, const Shape &Blocks)
    : Kernel(Kernel), Blocks(Blocks) {
  for (BasicBlock *Block : Blocks.Order)
    for (Instruction &I : *Block) {
      if (commonAddressesOf(I).empty())
        continue;
      Numbers[&I] = All.size();
      All.push_back({&I});
      std::optional<MemoryLocation> Place = MemoryLocation::getOrNone(&I);
      Granule =
          std::gcd(Granule, Place ? Place->Size.getValue().getFixedValue() : 1);
    }
  findRivals();
}

/// Two arguments are taken for two buffers. A pointer that comes from memory
/// may be to anything.
void Accesses::findRivals() {
  BitVector Writers(All.size()), Atomics = Writers, Untraced = Writers;
  DenseMap<const Value *, BitVector> Users;
  std::vector<SmallVector<const Value *, 2>> Objects(All.size());
  for (auto [Index, A] : enumerate(All)) {
    Writers[Index] = writes(*A.By);
    Atomics[Index] = A.By->isAtomic();
    for (Value *Address : commonAddressesOf(*A.By))
      getUnderlyingObjects(Address, Objects[Index], nullptr, /*MaxLookup=*/0);
    for (const Value *&Object : Objects[Index]) {
      const auto *Variable = dyn_cast<GlobalVariable>(Object);
      A.IsShared |= Variable && Variable->getAddressSpace() == LocalSpace;
      if (!isa<GlobalVariable, Argument, AllocaInst>(Object))
        Untraced.set(Index);
      if (Variable && isDynamicShared(*Variable))
        Object = nullptr;
      Users.try_emplace(Object, All.size()).first->second.set(Index);
    }
  }
  for (auto [Index, A] : enumerate(All)) {
    A.Rivals = Untraced[Index] ? BitVector(All.size(), true) : Untraced;
    for (const Value *Object : Objects[Index])
      A.Rivals |= Users[Object];
    if (!Writers[Index])
      A.Rivals &= Writers;
    if (Atomics[Index])
      A.Rivals.reset(Atomics);
    A.Rivals.reset(Index);
  }
}

void Accesses::walk(function_ref<bool(unsigned, const BitVector &)> Visit) {
  DenseMap<const BasicBlock *, BitVector> AtEnd;
  auto Pass = [&](BasicBlock &Block, bool Visits) {
    BitVector Recent(All.size());
    for (const BasicBlock *From : predecessors(&Block))
      Recent |= AtEnd[From];
    for (Instruction &I : Block) {
      auto Found = Numbers.find(&I);
      if (Found == Numbers.end()) {
        if (isCollective(I))
          Recent.reset();
        continue;
      }
      BitVector Suspects = Recent;
      Suspects &= All[Found->second].Rivals;
      if (Visits && Visit(Found->second, Suspects))
        Recent.reset();
      Recent.set(Found->second);
    }
    return std::exchange(AtEnd[&Block], Recent) != Recent;
  };
  for (bool Changed = true; std::exchange(Changed, false);)
    for (BasicBlock *Block : Blocks.Order)
      Changed |= Pass(*Block, /*Visits=*/false);
  for (BasicBlock *Block : Blocks.Order)
    Pass(*Block, /*Visits=*/true);
}

bool Accesses::addBarriers(unsigned WarpSize) {
  BitVector IsSuspect(All.size());
  walk([&](unsigned Later, const BitVector &Earlier) {
    if (Earlier.any())
      (IsSuspect |= Earlier).set(Later);
    return false;
  });
  if (IsSuspect.none())
    return false;
  DenseSet<Instruction *> Suspects;
  for (unsigned Index : IsSuspect.set_bits())
    Suspects.insert(All[Index].By);
  Ledger Notes(Granule);
  rehearse(Kernel, Blocks, Suspects, WarpSize, Notes);

  SetVector<Crossing> Crossings = Notes.crossings();
  // Where the rehearsal did not get to, shared and volatile memory are taken
  // to be there for other lanes to read.
  auto MayCross = [&](const Access &Store, const Access &Load) {
    return writes(*Store.By) && !writes(*Load.By) && !mayPoll(*Store.By) &&
           (!Notes.hasSeen(Store.By) || !Notes.hasSeen(Load.By)) &&
           ((Store.IsShared && Load.IsShared) ||
            (Store.By->isVolatile() && Load.By->isVolatile()));
  };
  SmallSetVector<BasicBlock *, 4> Apart;
  bool Added = false;
  walk([&](unsigned Index, const BitVector &Earlier) {
    const Access &B = All[Index];
    bool Crosses = false;
    for (unsigned Other : Earlier.set_bits()) {
      const Access &A = All[Other];
      if (!Crossings.contains({A.By, B.By}) && !MayCross(A, B) &&
          !MayCross(B, A))
        continue;
      Crosses = true;
      if (A.By->getParent() != B.By->getParent())
        Apart.insert(A.By->getParent());
    }
    if (!Crosses)
      return false;
    IRBuilder<> Before(B.By);
    CallInst *Barrier =
        callLibraryFunction(Before, primitive::SyncWarp, Before.getVoidTy());
    Barrier->setConvergent();
    Barrier->getCalledFunction()->setConvergent();
    return Added = true;
  });
  // Not every lane need come to such a barrier. If the optimiser gave those
  // that do not a copy of the earlier block, that might run after it.
  for (BasicBlock *Block : Apart)
    IRBuilder<>(Block->getTerminator())
        .CreateIntrinsic(Intrinsic::sideeffect, {}, {})
        ->setConvergent();
  return Added;
}

static bool asksForThread(const Instruction &I) {
  return is_contained({ThreadIndex, LocalIndex, GlobalIndex}, calleeName(I)) ||
         calleeName(I) == "__lane_id";
}

/// Inlines level by level, so that a limit leaves out only what is deepest.
static void flatten(Function &Kernel, const FunctionSet &Essential,
                    const FunctionSet &Recursive) {
  int64_t Budget = Essential.empty() ? 4000 : 20000;
  for (bool Grew = true; std::exchange(Grew, false);) {
    SmallPtrSet<Instruction *, 32> Level;
    for (Instruction &I : instructions(Kernel))
      if (calleeOf(I))
        Level.insert(&I);
    inlineCalls(Kernel, [&](CallInst &Call) {
      Function *Callee = Call.getCalledFunction();
      if (!Level.erase(&Call) || Recursive.contains(Callee) ||
          !isInlineViable(*Callee).isSuccess() ||
          (Budget < 0 && !Essential.contains(Callee)))
        return false;
      Budget -= Callee->getInstructionCount();
      return Grew = true;
    });
  }
}

/// All lanes read before any writes, so a barrier may have to go in between.
static void splitCopies(Function &Kernel) {
  for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
    auto *Copy = dyn_cast<MemTransferInst>(&I);
    auto *Bytes = Copy ? dyn_cast<ConstantInt>(Copy->getLength()) : nullptr;
    constexpr unsigned MaxBytes = 256;
    if (!Bytes || Bytes->uge(MaxBytes + 1) || commonAddressesOf(I).size() < 2)
      continue;
    IRBuilder<> B(&Kernel.front().front());
    AllocaInst *Held =
        B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bytes->getZExtValue()));
    Held->setAlignment(Copy->getSourceAlign().valueOrOne());
    B.SetInsertPoint(Copy);
    B.CreateMemCpy(Held, Held->getAlign(), Copy->getRawSource(),
                   Held->getAlign(), Bytes, Copy->isVolatile());
    B.CreateMemCpy(Copy->getRawDest(), Copy->getDestAlign(), Held,
                   Held->getAlign(), Bytes, Copy->isVolatile());
    Copy->eraseFromParent();
  }
}

static void takeBody(Function &Kernel, Function &Copy) {
  for (BasicBlock &Block : Kernel)
    Block.dropAllReferences();
  Kernel.erase(Kernel.begin(), Kernel.end());
  Kernel.splice(Kernel.end(), &Copy);
  for (auto [Old, New] : zip(Copy.args(), Kernel.args()))
    Old.replaceAllUsesWith(&New);
  Kernel.setSubprogram(Copy.getSubprogram());
  Kernel.removeFnAttr(Attribute::Memory);
  Kernel.removeFnAttr(Attribute::NoSync);
  Kernel.setConvergent();
}

PreservedAnalyses KeepLockStepPass::run(Module &M,
                                        ModuleAnalysisManager &Analyses) {
  FunctionSet Parallel = functionsReaching(M, asksForThread);
  if (none_of(Parallel, [](Function *F) { return isKernel(*F); }))
    return PreservedAnalyses::all();
  FunctionSet Recursive = recursiveFunctions(M), None;
  FunctionSet Essential = functionsReaching(M, [](Instruction &I) {
    return isCollective(I) || isFence(I) ||
           (I.isVolatile() && commonAddressOf(I)) || namesLocalVariable(I);
  });
  FunctionPassManager Tidy =
      requiredPasses(SROAPass(SROAOptions::PreserveCFG), InstSimplifyPass());
  for (Function *Kernel : Parallel) {
    if (!isKernel(*Kernel))
      continue;
    ValueToValueMapTy Unused;
    Function &Copy = *CloneFunction(Kernel, Unused);
    flatten(Copy, Essential.contains(Kernel) ? Essential : None, Recursive);
    removeUnreachableBlocks(Copy);
    runOn(Copy, Tidy, Analyses);
    splitCopies(Copy);
    if (Accesses(Copy, Shape(Copy)).addBarriers(P.WarpSize))
      takeBody(*Kernel, Copy);
    Copy.eraseFromParent();
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
