// Moves a program's variables, tables and strings into one block of memory that
// the runtime allocates.
//
// OpenCL gives a host no way to a program-scope variable, and a device need not
// have them at all. In the block, a variable has an address like any other.
//
// Needs no list of used symbols. Leaves no variable in global memory, and calls
// of primitive::Variables.

#include "Internal.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace gpucc::hip {
namespace {

/// Works out the bytes that the block starts with.
class Image {
public:
  Image(const DataLayout &Layout,
        const DenseMap<const Value *, uint64_t> &Offsets,
        offload::Manifest &Manifest)
      : Layout(Layout), Offsets(Offsets), Manifest(Manifest) {}

  /// Offsets only grow. Returns false for a value that has no bytes yet.
  bool put(const Constant &C, uint64_t At);

private:
  void putBytes(StringRef Bytes, uint64_t At);
  void putBits(const APInt &Bits, uint64_t At);
  bool putAddress(const Constant &C, uint64_t At);

  const DataLayout &Layout;
  const DenseMap<const Value *, uint64_t> &Offsets;
  offload::Manifest &Manifest;
};

} // namespace

void Image::putBytes(StringRef Bytes, uint64_t At) {
  constexpr uint64_t MaxGap = 32;
  auto &Parts = Manifest.Initial;
  if (Parts.empty() ||
      At > Parts.back().Offset + Parts.back().Bytes.size() + MaxGap)
    Parts.push_back({At});
  Parts.back().Bytes.resize(At - Parts.back().Offset);
  Parts.back().Bytes += Bytes;
}

void Image::putBits(const APInt &Bits, uint64_t At) {
  putBytes({reinterpret_cast<const char *>(Bits.getRawData()),
            divideCeil(Bits.getBitWidth(), 8)},
           At);
}

bool Image::putAddress(const Constant &C, uint64_t At) {
  APInt Offset(Layout.getPointerSizeInBits(), 0);
  const Value *Base = C.stripAndAccumulateConstantOffsets(Layout, Offset, true);
  if (auto Variable = Offsets.find(Base); Variable != Offsets.end()) {
    Manifest.Relocations.push_back(At);
    Offset += Variable->second;
  } else if (Operator::getOpcode(Base) == Instruction::IntToPtr &&
             isa<ConstantInt>(cast<User>(Base)->getOperand(0))) {
    Offset +=
        cast<ConstantInt>(cast<User>(Base)->getOperand(0))->getZExtValue();
  } else if (!isa<ConstantPointerNull>(Base)) {
    return false;
  }
  putBits(Offset, At);
  return true;
}

bool Image::put(const Constant &C, uint64_t At) {
  if (C.isNullValue() || isa<UndefValue>(C))
    return true;
  if (C.getType()->isPointerTy())
    return putAddress(C, At);
  if (isa<PtrToIntOperator>(C))
    return C.getType()->isIntegerTy(64) &&
           putAddress(*cast<Constant>(C.getOperand(0)), At);

  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    putBits(Integer->getValue(), At);
  else if (const auto *Real = dyn_cast<ConstantFP>(&C))
    putBits(Real->getValue().bitcastToAPInt(), At);
  else if (const auto *Data = dyn_cast<ConstantDataSequential>(&C))
    putBytes(Data->getRawDataValues(), At);
  else if (!isa<ConstantAggregate>(C))
    return false;

  auto *Struct = dyn_cast<StructType>(C.getType());
  return all_of(C.operands(), [&](const Use &Part) {
    unsigned Index = Part.getOperandNo();
    return put(
        *cast<Constant>(Part),
        At + (Struct ? Layout.getStructLayout(Struct)->getElementOffset(Index)
                     : Index * Layout.getTypeAllocSize(Part->getType())));
  });
}

static void addressThroughBlock(GlobalVariable &Variable, uint64_t Offset) {
  DenseMap<Function *, Value *> Addresses;
  for (Use &U : make_early_inc_range(Variable.uses())) {
    auto *I = dyn_cast<Instruction>(U.getUser());
    if (!I)
      continue;
    Value *&Address = Addresses[I->getFunction()];
    if (!Address) {
      BasicBlock &Entry = I->getFunction()->front();
      IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
      Value *Block =
          callLibraryFunction(B, primitive::Variables, B.getPtrTy(GlobalSpace));
      Address = B.CreateAddrSpaceCast(
          B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Block, Offset),
          Variable.getType());
    }
    U.set(Address);
  }
}

PreservedAnalyses GatherVariablesPass::run(Module &M, ModuleAnalysisManager &) {
  offload::Manifest &Manifest = P.Manifest;
  const DataLayout &Layout = M.getDataLayout();
  DenseMap<const Value *, uint64_t> Offsets;
  SmallVector<GlobalVariable *> Variables;
  for (GlobalVariable &Variable : M.globals()) {
    if (!is_contained({GlobalSpace, GenericSpace},
                      Variable.getAddressSpace()) ||
        Variable.isDeclaration() || Variable.hasAppendingLinkage())
      continue;
    Align Alignment = Layout.getPreferredAlign(&Variable);
    uint64_t Offset = alignTo(Manifest.BlockSize, Alignment);
    uint64_t Size = Layout.getTypeAllocSize(Variable.getValueType());
    Offsets[&Variable] = Offset;
    Variables.push_back(&Variable);
    Manifest.BlockSize = Offset + std::max<uint64_t>(Size, 1);
    Manifest.BlockAlign = std::max(Manifest.BlockAlign, Alignment.value());
    if (Variable.isExternallyInitialized() || !Variable.hasLocalLinkage())
      Manifest.Variables.push_back({Variable.getName().str(), Offset, Size});
  }

  Image Bytes(Layout, Offsets, Manifest);
  for (GlobalVariable *Variable : Variables) {
    if (!Bytes.put(*Variable->getInitializer(), Offsets[Variable]))
      P.Diags.error(
          *Variable,
          "the initial value of " + quotedName(Variable->getName()) +
              " holds an address that is not known before a kernel runs");
    Variable->setInitializer(nullptr);
  }
  convertUsersOfConstantsToInstructions(
      SmallVector<Constant *>(Variables.begin(), Variables.end()));
  for (GlobalVariable *Variable : Variables) {
    addressThroughBlock(*Variable, Offsets[Variable]);
    Variable->replaceAllUsesWith(PoisonValue::get(Variable->getType()));
    Variable->eraseFromParent();
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc::hip
