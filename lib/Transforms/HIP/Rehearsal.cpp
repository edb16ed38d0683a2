// Interprets a kernel for one warp in lock step, on inputs that are made up.
//
// Only addresses matter, so integers and pointers are computed, and anything
// else is a hash of its operands: lanes then agree on it exactly where they
// would. Long loops are cut short, and some runs take the branches that no
// input has led to, repeat a loop that none has repeated, or send all lanes
// where the data has sent only some.

#include "Rehearsal.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/xxhash.h"
#include <unordered_map>

using namespace llvm;

namespace gpucc::hip {
namespace {

struct Trial {
  Inputs Kind;
  /// The value of every argument that is a number.
  uint64_t Number;
  unsigned Warps, Warp;
  /// The width of a block, if the kernel has more than one dimension.
  unsigned Width;
  bool Explores;
  /// Its data are of all magnitudes, so that lanes fall on both sides of a
  /// limit.
  bool IsMixed = false;
};

constexpr Trial Trials[] = {{Inputs::Ordinary, 1024, 8, 0, 16, false},
                            {Inputs::Ordinary, 1024, 1, 0, 32, false},
                            {Inputs::Ordinary, 1024, 3, 2, 32, false},
                            {Inputs::Odd, 1021, 1, 0, 32, false},
                            {Inputs::Odd, 1021, 2, 1, 32, false},
                            {Inputs::Small, 3, 2, 0, 16, false},
                            {Inputs::Small, 16, 1, 0, 32, false, true},
                            {Inputs::Small, 16, 4, 3, 32, false}};
/// These go in turn, for as long as they find new code.
constexpr Trial Explorations[] = {{Inputs::Ordinary, 1024, 2, 0, 16, true},
                                  {Inputs::Small, 3, 1, 0, 32, true}};

constexpr unsigned FewRounds = 2;

class Warp {
public:
  Warp(Function &Kernel, const Shape &Blocks,
       const DenseSet<Instruction *> &Tracked, unsigned Size, Ledger &Notes);
  /// Returns true if the first warp has come to new code.
  bool run(const Trial &T);
  /// Two lanes that exchange may never have been on one side of a branch on
  /// data together. Returns false if all lanes have been on every such side.
  bool runInCrowd();

private:
  using Edge = std::pair<BasicBlock *, BasicBlock *>;

  Words &wordsOf(Value *V);
  uint64_t constant(Constant &C);
  uint64_t addressOf(Value *Object);
  Value *objectAt(uint64_t Address) const;
  uint64_t madeUp(uint64_t Seed, Type *T) const;
  uint64_t contents(uint64_t Address, Instruction &Reader, Type *T);
  uint64_t query(StringRef Name, uint64_t Axis, unsigned Lane) const;

  uint64_t compute(Instruction &I, ArrayRef<uint64_t> In, unsigned Lane);
  bool meet(Instruction &I);
  void copy(const Words &To, const Words &From, uint64_t Bytes);
  bool access(Instruction &I);
  void note(Instruction &I, Value *Pointer, uint64_t Bytes,
            const Words *Stored);
  void execute(Instruction &I);
  bool followsData(Value *Root) const;
  void noteSplit(Instruction &Branch, BasicBlock *Next);
  BasicBlock *crowdedSide(Instruction &Branch);
  BasicBlock *wayOf(Instruction &Branch, unsigned Lane);
  BasicBlock *detour(Instruction &Branch);
  void findUnexplored();
  void leave(BasicBlock &Block);

  Function &Kernel;
  const DataLayout &Layout;
  const Shape &Blocks;
  const DenseSet<Instruction *> &Tracked;
  const unsigned Size;
  Ledger &Notes;
  std::vector<Wait> Waits;
  unsigned Dimensions = 1;
  SetVector<Value *> Objects;
  DenseMap<Value *, uint64_t> Addresses;
  DenseSet<const BasicBlock *> Visited;
  /// The blocks that no earlier run has visited, and all that dominate one.
  DenseSet<const BasicBlock *> Unexplored, Promising;
  /// The loops whose body has run twice in a row.
  DenseSet<const Loop *> Repeated;

  /// Where the data has sent only some lanes to accesses, and in which trial.
  MapVector<Edge, const Trial *> Thinned;
  DenseSet<Edge> Crowded;
  /// Where a run in a crowd is to get to.
  std::optional<Edge> Goal;
  /// The loads that have read inputs.
  DenseSet<const Value *> Readers;

  const Trial *Now = nullptr;
  std::unordered_map<Value *, Words> Values;
  DenseMap<uint64_t, uint64_t> Memory;
  /// The lanes that are about to run each block, by its position.
  std::map<unsigned, Lanes> Pending;
  Lanes Active = 0;
  /// How often each loop has gone round in all, and since it was entered.
  DenseMap<const Loop *, std::pair<unsigned, unsigned>> Rounds;
};

} // namespace

static uint64_t mix(ArrayRef<uint64_t> Parts) {
  return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(Parts.data()),
                              Parts.size() * sizeof(uint64_t)));
}

static unsigned bitsOf(const Value *V) {
  return V->getType()->isIntegerTy()
             ? std::min(V->getType()->getIntegerBitWidth(), 64U)
             : 64;
}

Warp::Warp(Function &Kernel, const Shape &Blocks,
           const DenseSet<Instruction *> &Tracked, unsigned Size, Ledger &Notes)
    : Kernel(Kernel), Layout(Kernel.getDataLayout()), Blocks(Blocks),
      Tracked(Tracked), Size(Size), Notes(Notes),
      Waits(findWaits(Blocks.Loops)) {
  for (Instruction &I : instructions(Kernel))
    if (is_contained({ThreadIndex, LocalIndex, GlobalIndex}, calleeName(I)))
      if (auto *Axis = dyn_cast<ConstantInt>(I.getOperand(0)))
        Dimensions =
            std::max<unsigned>(Dimensions, Axis->getLimitedValue(2) + 1);
}

uint64_t Warp::addressOf(Value *Object) {
  // All arrays of dynamic shared memory are one.
  if (auto *Variable = dyn_cast<GlobalVariable>(Object);
      Variable && isDynamicShared(*Variable))
    Object = &*find_if(Kernel.getParent()->globals(), isDynamicShared);
  if (Objects.insert(Object))
    Addresses[Object] = (2 * Objects.size() - 1) << (OffsetBits - 1);
  return Addresses[Object];
}

Value *Warp::objectAt(uint64_t Address) const {
  uint64_t Number = Address >> OffsetBits;
  return Number < Objects.size() ? Objects[Number] : nullptr;
}

uint64_t Warp::constant(Constant &C) {
  if (auto *Number = dyn_cast<ConstantInt>(&C))
    return Number->getValue().getRawData()[0];
  if (auto *Real = dyn_cast<ConstantFP>(&C))
    return Real->getValue().bitcastToAPInt().getRawData()[0];
  if (isa<GlobalValue>(C))
    return addressOf(&C);
  auto *Expression = dyn_cast<ConstantExpr>(&C);
  if (!Expression)
    return 0;
  SmallVector<uint64_t, 4> In;
  for (Value *Operand : C.operands())
    In.push_back(constant(*cast<Constant>(Operand)));
  Instruction *Same = Expression->getAsInstruction();
  uint64_t Result = compute(*Same, In, 0);
  Same->deleteValue();
  return Result;
}

Words &Warp::wordsOf(Value *V) {
  auto [Entry, IsNew] = Values.try_emplace(V);
  if (auto *C = dyn_cast<Constant>(V); C && IsNew)
    Entry->second.fill(constant(*C));
  else if (isa<Argument>(V) && IsNew)
    Entry->second.fill(V->getType()->isPointerTy()
                           ? addressOf(V)
                           : Now->Number & maxUIntN(bitsOf(V)));
  return Entry->second;
}

/// Pointers that the kernel is handed lead to objects of their own.
uint64_t Warp::madeUp(uint64_t Seed, Type *T) const {
  if (T->isPointerTy())
    return (Seed | uint64_t(1) << 62) >> OffsetBits << OffsetBits;
  if (!T->isIntegerTy())
    return Seed;
  if (Now->IsMixed)
    return Seed % 8 ? uint32_t(Seed >> 32) >> Seed % 31 : -(Seed % 100);
  return Now->Kind == Inputs::Small ? Seed % Size : Seed % (1 << 24);
}

uint64_t Warp::contents(uint64_t Address, Instruction &Reader, Type *T) {
  if (auto Stored = Memory.find(keyOf(Address)); Stored != Memory.end())
    return Stored->second;
  Value *Object = objectAt(Address);
  if (auto *Table = dyn_cast_or_null<GlobalVariable>(Object);
      Table && Table->isConstant() && Table->hasDefinitiveInitializer())
    if (Constant *Known = ConstantFoldLoadFromConst(
            Table->getInitializer(), T, APInt(64, Address - addressOf(Table)),
            Layout))
      return constant(*Known);
  if (auto *A = dyn_cast_or_null<Argument>(Object);
      A && A->hasPointeeInMemoryValueAttr() && T->isIntegerTy())
    return Now->Number;
  // A lock starts open, and a flag down.
  if (any_of(Waits, [&](Wait &W) { return is_contained(W.Polls, &Reader); }))
    return 0;
  if (!Reader.isAtomic())
    Readers.insert(&Reader);
  // The indices in a buffer are most often all different.
  if (Now->Kind == Inputs::Small && !Now->IsMixed && T->isIntegerTy())
    return (5 * (Address / Layout.getTypeStoreSize(T)) + 3) % Size;
  return madeUp(mix(Address), T);
}

/// The result of one of HIP's questions about the grid; all ones for any other.
uint64_t Warp::query(StringRef Name, uint64_t Axis, unsigned Lane) const {
  unsigned Threads = Now->Warps * Size, Rank = Now->Warp * Size + Lane;
  unsigned Width = Dimensions == 1
                       ? Threads
                       : std::min(Now->Width, Threads) / (Dimensions - 1);
  unsigned Height = Dimensions == 3 ? 2 : Threads / Width;
  const unsigned Extent[] = {Width, Height, Threads / Width / Height};
  const unsigned Index[] = {Rank % Width, Rank / Width % Height,
                            Rank / Width / Height};
  return StringSwitch<uint64_t>(Name)
      .Cases(ThreadIndex, LocalIndex, GlobalIndex, Index[Axis % 3])
      .Cases("__gpucc_block_size", "_Z14get_local_sizej", Extent[Axis % 3])
      .Cases("__gpucc_block_index", "_Z12get_group_idj", 0)
      .Cases("__gpucc_grid_size", "_Z14get_num_groupsj", 1)
      .Case("__lane_id", Lane)
      .Default(UINT64_MAX);
}

static uint64_t arithmetic(unsigned Opcode, uint64_t A, uint64_t B,
                           unsigned Bits) {
  int64_t SignedA = SignExtend64(A, Bits), SignedB = SignExtend64(B, Bits);
  bool Divides = B != 0 && SignedA != INT64_MIN;
  switch (Opcode) {
  case Instruction::Add:
    return A + B;
  case Instruction::Sub:
    return A - B;
  case Instruction::Mul:
    return A * B;
  case Instruction::UDiv:
    return Divides ? A / B : 0;
  case Instruction::URem:
    return Divides ? A % B : 0;
  case Instruction::SDiv:
    return Divides ? SignedA / SignedB : 0;
  case Instruction::SRem:
    return Divides ? SignedA % SignedB : 0;
  case Instruction::And:
    return A & B;
  case Instruction::Or:
    return A | B;
  case Instruction::Xor:
    return A ^ B;
  case Instruction::Shl:
    return A << B % 64;
  case Instruction::LShr:
    return A >> B % 64;
  default:
    return SignedA >> B % 64;
  }
}

uint64_t Warp::compute(Instruction &I, ArrayRef<uint64_t> In, unsigned Lane) {
  auto Signed = [&](unsigned N) {
    return SignExtend64(In[N], bitsOf(I.getOperand(N)));
  };
  auto Holds = [&](CmpInst::Predicate P) {
    unsigned Bits = bitsOf(I.getOperand(0));
    return ICmpInst::compare(APInt(Bits, In[0]), APInt(Bits, In[1]), P);
  };
  if (isa<AllocaInst>(I))
    return addressOf(&I) + (uint64_t(Lane) << 32);
  if (isa<SelectInst>(I))
    return In[0] & 1 ? In[1] : In[2];
  if (isa<SExtInst>(I))
    return Signed(0);
  if (isa<FreezeInst, TruncInst, ZExtInst, PtrToIntInst, IntToPtrInst,
          AddrSpaceCastInst>(I))
    return In[0];
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return Holds(Compare->getPredicate());
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(&I))
    return In[!Holds(Extreme->getPredicate())];
  if (isa<BinaryOperator>(I) && I.getType()->isIntegerTy())
    return arithmetic(I.getOpcode(), In[0], In[1], bitsOf(&I));
  if (isa<GetElementPtrInst>(I)) {
    uint64_t Address = In[0];
    unsigned N = 1;
    uint64_t Length = 0;
    for (auto Step = gep_type_begin(I); Step != gep_type_end(I); ++Step, ++N) {
      uint64_t Index = Signed(N);
      // The inputs are not this kernel's. They are not to reach the next row,
      // but have to find one of the pointers in a private array.
      if (Length && Index >= Length) {
        if (!isa_and_nonnull<AllocaInst>(objectAt(Address)))
          return madeUp(mix(In), I.getType());
        Index %= Length;
      }
      Address += Step.isStruct()
                     ? Layout.getStructLayout(Step.getStructType())
                           ->getElementOffset(Index)
                     : Index * Step.getSequentialElementStride(Layout);
      auto *Array = dyn_cast<ArrayType>(Step.getIndexedType());
      Length = Array ? Array->getNumElements() : 0;
    }
    return Address;
  }
  // A compare-and-swap stands for the value that it found.
  if (auto *Part = dyn_cast<ExtractValueInst>(&I))
    if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(Part->getOperand(0)))
      return Part->getIndices()[0]
                 ? In[0] == wordsOf(Swap->getCompareOperand())[Lane]
                 : In[0];
  if (StringRef Name = calleeName(I); !Name.empty()) {
    if (Name.starts_with("__popc") || Name.starts_with("llvm.ctpop"))
      return popcount(In[0]);
    if (Name.starts_with("__ffs"))
      return In[0] ? countr_zero(In[0]) + 1 : 0;
    if (Name == "__mul24" || Name == "__umul24")
      return In[0] * In[1];
    if (uint64_t Answer = query(Name, In[0], Lane); Answer != UINT64_MAX)
      return Answer;
  }
  // Each lane gets a ticket of its own.
  bool Counts = calleeName(I).starts_with("atomic");
  return madeUp(mix({mix(In), I.getOpcode(), Counts ? Lane : 0}), I.getType());
}

bool Warp::meet(Instruction &I) {
  if (isFence(I))
    Notes.fence();
  if (!isCollective(I))
    return false;
  Notes.barrier();
  if (I.getType()->isVoidTy())
    return true;
  const Words &Given = wordsOf(I.getOperand(0));
  Lanes Votes = 0;
  for (unsigned Lane : each(Active))
    Votes |= Lanes(Given[Lane] != 0) << Lane;
  Words &Out = wordsOf(&I);
  for (unsigned Lane : each(Active))
    Out[Lane] = calleeName(I) == primitive::Exchange
                    ? Given[wordsOf(I.getOperand(1))[Lane] % Size]
                : meetsBlock(I) ? popcount(Votes)
                                : Votes;
  return true;
}

void Warp::note(Instruction &I, Value *Pointer, uint64_t Bytes,
                const Words *Stored) {
  if (!Tracked.contains(&I))
    return;
  const Words &At = wordsOf(Pointer);
  Value *Object = objectAt(At[countr_zero(Active)]);
  Ledger::Access A = {&I, Active, At, Bytes,
                      Object && Object->getType()->getPointerAddressSpace() ==
                                    LocalSpace};
  Stored ? Notes.store(A, *Stored) : Notes.load(A);
}

/// Of the words that are known, at the start.
void Warp::copy(const Words &To, const Words &From, uint64_t Bytes) {
  constexpr uint64_t MaxBytes = 128;
  for (unsigned Lane : each(Active))
    for (uint64_t At = 0; At < std::min(Bytes, MaxBytes); At += sizeof(int))
      if (auto Known = Memory.find(keyOf(From[Lane] + At));
          Known != Memory.end())
        Memory.insert_or_assign(keyOf(To[Lane] + At), uint64_t(Known->second));
}

bool Warp::access(Instruction &I) {
  if (auto *Fill = dyn_cast<MemIntrinsic>(&I)) {
    uint64_t Bytes = wordsOf(Fill->getLength())[countr_zero(Active)];
    if (isa<MemTransferInst>(I)) {
      note(I, I.getOperand(1), Bytes, nullptr);
      copy(wordsOf(I.getOperand(0)), wordsOf(I.getOperand(1)), Bytes);
    }
    note(I, Fill->getRawDest(), Bytes, &wordsOf(I.getOperand(1)));
    return true;
  }
  if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return false;
  Value *Pointer = I.getOperand(isa<StoreInst>(I));
  Value *Given = isa<LoadInst>(I)    ? nullptr
                 : isa<StoreInst>(I) ? I.getOperand(0)
                                     : I.getOperand(I.getNumOperands() - 1);
  Type *T = Given ? Given->getType() : I.getType();
  if (Given &&
      any_of(Waits, [&](Wait &W) { return is_contained(W.Polls, &I); }))
    Notes.acquire(Active);
  note(I, Pointer, Layout.getTypeStoreSize(T),
       Given ? &wordsOf(Given) : nullptr);

  const Words &At = wordsOf(Pointer);
  if (Given)
    Notes.signal(Active, At);
  Words &Out = wordsOf(&I);
  auto *Update = dyn_cast<AtomicRMWInst>(&I);
  for (unsigned Lane : each(Active)) {
    if (!isa<StoreInst>(I))
      Out[Lane] =
          contents(At[Lane], I, T) & maxUIntN(bitsOf(Given ? Given : &I));
    if (!Given || (isa<AtomicCmpXchgInst>(I) &&
                   Out[Lane] != wordsOf(I.getOperand(1))[Lane]))
      continue;
    bool Adds = Update && Update->getOperation() == AtomicRMWInst::Add;
    Memory[keyOf(At[Lane])] = wordsOf(Given)[Lane] + (Adds ? Out[Lane] : 0);
  }
  return true;
}

void Warp::execute(Instruction &I) {
  if (meet(I) || access(I) || I.use_empty())
    return;
  SmallVector<const Words *, 4> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(&wordsOf(Operand));
  Words &Out = wordsOf(&I);
  SmallVector<uint64_t, 4> In(Operands.size());
  for (unsigned Lane : each(Active)) {
    for (auto [Word, Operand] : zip(In, Operands))
      Word = (*Operand)[Lane];
    Out[Lane] = compute(I, In, Lane) & maxUIntN(bitsOf(&I));
  }
}

/// Whether \p Root is computed from a value that \p IsSource holds for.
static bool comesFrom(Value *Root, function_ref<bool(Value *)> IsSource) {
  SmallSetVector<Value *, 8> Parts;
  Parts.insert(Root);
  for (size_t I = 0; I < Parts.size(); ++I) {
    if (isa<PHINode, BinaryOperator, CastInst, CmpInst, SelectInst>(Parts[I]))
      for (Value *Operand : cast<User>(Parts[I])->operands())
        Parts.insert(Operand);
    else if (IsSource(Parts[I]))
      return true;
  }
  return false;
}

/// False for what is computed from constants alone, such as a fixed loop's
/// test.
static bool dependsOnInput(Value *Root) {
  return comesFrom(Root, [](Value *V) { return !isa<Constant>(V); });
}

/// Other data could give any lane any value. That is not so of a comparison
/// with the lane's own number, which picks one lane.
bool Warp::followsData(Value *Root) const {
  auto IsRead = [&](Value *V) { return Readers.contains(V); };
  auto *Test = dyn_cast<CmpInst>(Root);
  return comesFrom(Root, IsRead) &&
         (!Test || all_of(Test->operand_values(), [&](Value *Side) {
           return comesFrom(Side, IsRead) ||
                  !comesFrom(Side, IsaPred<CallInst>);
         }));
}

void Warp::noteSplit(Instruction &Branch, BasicBlock *Next) {
  BasicBlock *From = Branch.getParent();
  auto [Entry, IsNew] = Thinned.try_emplace({From, Next}, Now);
  const Loop *L = Blocks.Loops.getLoopFor(From);
  if (IsNew &&
      ((L && L->isLoopExiting(From)) || !followsData(Branch.getOperand(0)) ||
       none_of(Tracked, [&](Instruction *I) {
         return Blocks.Dominators.dominates({From, Next}, I->getParent());
       })))
    Entry->second = nullptr;
}

BasicBlock *Warp::crowdedSide(Instruction &Branch) {
  BasicBlock *From = Branch.getParent(), *Side = nullptr;
  for (BasicBlock *Next : successors(&Branch)) {
    if (!Thinned.lookup({From, Next}))
      continue;
    bool LeadsToGoal = Edge(From, Next) == Goal ||
                       Blocks.Dominators.dominates({From, Next}, Goal->first);
    if (LeadsToGoal || (!Side && !Crowded.contains({From, Next})))
      Side = Next;
  }
  Crowded.insert({From, Side});
  return Side;
}

BasicBlock *Warp::wayOf(Instruction &Branch, unsigned Lane) {
  uint64_t Choice = wordsOf(Branch.getOperand(0))[Lane];
  auto *Switch = dyn_cast<SwitchInst>(&Branch);
  if (!Switch)
    return Branch.getSuccessor(!Choice);
  auto *T = cast<IntegerType>(Switch->getCondition()->getType());
  return Switch->findCaseValue(ConstantInt::get(T, Choice))->getCaseSuccessor();
}

/// Where all lanes are to go whatever the branch says, if anywhere.
BasicBlock *Warp::detour(Instruction &Branch) {
  if (BasicBlock *Side = Goal ? crowdedSide(Branch) : nullptr)
    return Side;
  // Enough for each lane to have its turn, and later to go round at all.
  const unsigned ManyRounds = Size + 8;
  const Loop *L = Blocks.Loops.getLoopFor(Branch.getParent());
  // What depends on the lane cannot go one way for them all.
  auto IsUniform = [&](Value *V) {
    return all_equal(map_range(
        each(Active), [&](unsigned Lane) { return wordsOf(V)[Lane]; }));
  };
  auto *Test = dyn_cast<CmpInst>(Branch.getOperand(0));
  bool IsFree = Now->Explores && IsUniform(Branch.getOperand(0)) &&
                (!Test || all_of(Test->operand_values(), IsUniform));

  for (BasicBlock *Next : successors(&Branch)) {
    if (!L || L->contains(Next))
      continue;
    if (IsFree && !Repeated.contains(L) && Rounds[L].second < FewRounds &&
        dependsOnInput(Branch.getOperand(0)))
      return *find_if(successors(&Branch),
                      [&](BasicBlock *To) { return L->contains(To); });
    if (auto [All, Lately] = Rounds[L]; All < ManyRounds || Lately < FewRounds)
      return nullptr;
    for (const Wait &W : Waits)
      for (Instruction *Poll : W.Polls)
        if (W.Spin == L)
          Notes.abandon(Active, wordsOf(commonAddressOf(*Poll)));
    return Next;
  }

  // New code first runs as its values lead. Another way may give an address
  // that no input would, as the other side of a min() does.
  auto LeadsOn = [&](BasicBlock *Next) {
    return Unexplored.contains(Next) ||
           (Promising.contains(Next) && Next->getUniquePredecessor());
  };
  if (!IsFree || Unexplored.contains(Branch.getParent()) ||
      LeadsOn(wayOf(Branch, countr_zero(Active))))
    return nullptr;
  auto Next = find_if(successors(&Branch), LeadsOn);
  return Next == succ_end(&Branch) ? nullptr : *Next;
}

void Warp::findUnexplored() {
  Unexplored.clear();
  Promising.clear();
  for (BasicBlock *Block : Blocks.Order) {
    if (Visited.contains(Block))
      continue;
    Unexplored.insert(Block);
    for (const DomTreeNode *Above = Blocks.Dominators[Block];
         Above && Promising.insert(Above->getBlock()).second;)
      Above = Above->getIDom();
  }
}

void Warp::leave(BasicBlock &Block) {
  Instruction &Branch = *Block.getTerminator();
  if (!Branch.getNumSuccessors())
    return;
  BasicBlock *Forced =
      Branch.getNumSuccessors() == 1 ? Branch.getSuccessor(0) : detour(Branch);
  SmallMapVector<BasicBlock *, Lanes, 2> Ways;
  for (unsigned Lane : each(Active))
    Ways[Forced ? Forced : wayOf(Branch, Lane)] |= Lanes(1) << Lane;
  for (auto [Next, Going] : Ways) {
    if (Ways.size() > 1)
      noteSplit(Branch, Next);
    // A phi may read another, and has to find its old value.
    SmallVector<Words, 4> Incoming;
    for (PHINode &Phi : Next->phis())
      Incoming.push_back(wordsOf(Phi.getIncomingValueForBlock(&Block)));
    for (auto [Phi, New] : zip(Next->phis(), Incoming)) {
      Words &Out = wordsOf(&Phi);
      for (unsigned Lane : each(Going))
        Out[Lane] = New[Lane];
    }
    if (const Loop *L = Blocks.Loops.getLoopFor(Next);
        L && L->getHeader() == Next) {
      auto &[All, Lately] = Rounds[L];
      ++All;
      Lately = L->contains(&Block) ? Lately + 1 : 0;
      if (Lately == FewRounds && Now->Warp == 0)
        Repeated.insert(L);
    }
    Pending[Blocks.Position.at(Next)] |= Going;
  }
}

bool Warp::run(const Trial &T) {
  size_t Known = Visited.size() + Repeated.size();
  Now = &T;
  if (T.Explores)
    findUnexplored();
  Values.clear();
  Memory.clear();
  Rounds.clear();
  Pending = {{0, maxUIntN(Size)}};
  uint64_t Budget = 10000 + 8 * uint64_t(Kernel.getInstructionCount());
  // The lanes that are furthest behind go first, so all meet again.
  for (uint64_t Steps = 0; !Pending.empty() && Steps < Budget;) {
    BasicBlock &Block = *Blocks.Order[Pending.begin()->first];
    Active = Pending.begin()->second;
    Pending.erase(Pending.begin());
    // A later warp may be beyond the block that the kernel is meant for.
    if (T.Warp == 0)
      Visited.insert(&Block);
    for (Instruction &I : make_range(Block.getFirstNonPHIIt(), Block.end())) {
      I.isTerminator() ? leave(Block) : execute(I);
      ++Steps;
    }
  }
  Notes.finishRun(T.Kind);
  return Visited.size() + Repeated.size() != Known;
}

bool Warp::runInCrowd() {
  auto *Next = find_if(Thinned, [&](const auto &Split) {
    return Split.second && !Crowded.contains(Split.first);
  });
  if (Next == Thinned.end())
    return false;
  auto [Way, In] = *Next;
  Goal = Way;
  run(*In);
  Crowded.insert(Way);
  return true;
}

void rehearse(Function &Kernel, const Shape &Blocks,
              const DenseSet<Instruction *> &Tracked, unsigned WarpSize,
              Ledger &Notes) {
  Warp Lanes(Kernel, Blocks, Tracked, WarpSize, Notes);
  for (const Trial &T : Trials)
    Lanes.run(T);
  constexpr unsigned MaxExplorations = 12;
  for (unsigned I = 0; I < MaxExplorations; ++I)
    if (!Lanes.run(Explorations[I % std::size(Explorations)]))
      break;
  for (unsigned I = 0; I < MaxExplorations; ++I)
    if (!Lanes.runInCrowd())
      break;
}

} // namespace gpucc::hip
