// A pass plugin that turns gpucc into a compiler whose kernels give wrong
// results, for the suite `sabotage`. It flips one bit of each number that a
// kernel stores to a buffer, and leaves host code alone.

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/PassPlugin.h"

using namespace llvm;

static bool storesResult(const StoreInst &Store) {
  Type *Stored = Store.getValueOperand()->getType();
  if (!Stored->isIntOrIntVectorTy() && !Stored->isFPOrFPVectorTy())
    return false;
  constexpr unsigned GlobalSpace = 1;
  if (Store.getPointerAddressSpace() == GlobalSpace)
    return true;
  // HIP's pointers are generic. Those that a kernel loads are its arguments.
  CallingConv::ID Convention = Store.getFunction()->getCallingConv();
  return (Convention == CallingConv::SPIR_KERNEL ||
          Convention == CallingConv::AMDGPU_KERNEL) &&
         isa<LoadInst, Argument>(
             getUnderlyingObject(Store.getPointerOperand()));
}

static void corrupt(StoreInst &Store) {
  IRBuilder<> Builder(&Store);
  Value *Right = Store.getValueOperand();
  Type *Stored = Right->getType(), *Scalar = Stored->getScalarType();
  Type *Bits =
      Stored->getWithNewType(Builder.getIntNTy(Stored->getScalarSizeInBits()));
  // A float changes by less than 1%, but by more than rounding explains.
  unsigned Bit = Scalar->isIntegerTy() ? 0 : Scalar->getFPMantissaWidth() - 8;
  Value *Wrong =
      Builder.CreateXor(Builder.CreateBitCast(Right, Bits), uint64_t(1) << Bit);
  Store.setOperand(0, Builder.CreateBitCast(Wrong, Stored));
}

namespace {
struct CorruptPass : PassInfoMixin<CorruptPass> {
  static constexpr StringLiteral Done = "corrupted";

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Triple Target(M.getTargetTriple());
    if (!Target.isSPIRV() && !Target.isAMDGPU())
      return PreservedAnalyses::all();
    if (M.getNamedMetadata(Done))
      return PreservedAnalyses::all();
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (auto *Store = dyn_cast<StoreInst>(&I);
            Store && storesResult(*Store)) {
          corrupt(*Store);
          M.getOrInsertNamedMetadata(Done);
        }
    return PreservedAnalyses::none();
  }
};
} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "corrupt", "1", [](PassBuilder &Builder) {
            auto Add = [](ModulePassManager &Passes, OptimizationLevel) {
              Passes.addPass(CorruptPass());
            };
            Builder.registerPipelineStartEPCallback(Add);
            // A library's kernel may store nothing until its calls are inlined.
            Builder.registerOptimizerLastEPCallback(Add);
          }};
}
