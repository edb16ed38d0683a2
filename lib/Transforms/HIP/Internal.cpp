#include "Internal.h"
#include "gpucc/Support/BitcodeLibrary.h"
#include "gpucc/Support/Installation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace gpucc::hip {

static constexpr StringLiteral Mark = "gpucc.hip", WarpMark = "gpucc.warp-size";

void markModule(Module &M, bool NeedsRuntime, unsigned WarpSize) {
  M.addModuleFlag(Module::Max, Mark, NeedsRuntime);
  if (!Triple(M.getTargetTriple()).isAMDGCN())
    M.addModuleFlag(Module::Error, WarpMark, WarpSize);
}

unsigned warpSizeOf(const Module &M) {
  const auto *Value =
      mdconst::dyn_extract_or_null<ConstantInt>(M.getModuleFlag(WarpMark));
  return Value ? Value->getZExtValue() : SPIRVWarpSize;
}

bool needsRuntime(const Module &M) {
  const auto *Value =
      mdconst::dyn_extract_or_null<ConstantInt>(M.getModuleFlag(Mark));
  return Value && Value->isOne();
}
bool isMarked(const Module &M) { return M.getModuleFlag(Mark); }

std::string libraryFor(const Module &M) {
  return installedPath(
      Twine("share/gpucc/devicelib/hip-") +
      (Triple(M.getTargetTriple()).isAMDGCN() ? "amdgpu" : "spirv64") + ".bc");
}

void answer(Module &M, StringRef Query, uint64_t Value) {
  Function *F = M.getFunction(Query);
  if (!F)
    return;
  for (User *U : make_early_inc_range(F->users()))
    if (auto *Call = dyn_cast<CallInst>(U))
      replaceAndErase(*Call, ConstantInt::get(Call->getType(), Value));
  if (F->use_empty())
    F->eraseFromParent();
}

Error linkDeviceLibrary(Module &M, function_ref<void(Function &)> Adopt) {
  if (Error E = linkLibrary(M, libraryFor(M), Adopt))
    return E;
  answer(M, primitive::WarpSize, warpSizeOf(M));
  return Error::success();
}

CallInst *callLibraryFunction(IRBuilderBase &B, const Twine &Name, Type *Result,
                              ArrayRef<Value *> Arguments) {
  Module &M = *B.GetInsertBlock()->getModule();
  SmallVector<Type *> Parameters;
  for (const Value *Argument : Arguments)
    Parameters.push_back(Argument->getType());
  FunctionCallee Callee = M.getOrInsertFunction(
      Name.str(), FunctionType::get(Result, Parameters, /*isVarArg=*/false));
  CallInst *Call = B.CreateCall(Callee, Arguments);
  if (!Triple(M.getTargetTriple()).isAMDGCN()) {
    Call->setCallingConv(CallingConv::SPIR_FUNC);
    cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  }
  return Call;
}

Value *commonAddressOf(Instruction &I) {
  if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return nullptr;
  Value *Address = I.getOperand(isa<StoreInst>(I));
  const Value *Object = getUnderlyingObject(Address, /*MaxLookup=*/0);
  const auto *Parameter = dyn_cast<Argument>(Object);
  return isa<AllocaInst>(Object) ||
                 (Parameter && Parameter->hasPointeeInMemoryValueAttr())
             ? nullptr
             : Address;
}

GlobalVariable *addScratch(Function &Kernel, unsigned Words) {
  Type *Array = ArrayType::get(Type::getInt32Ty(Kernel.getContext()), Words);
  auto *Variable =
      new GlobalVariable(*Kernel.getParent(), Array, /*isConstant=*/false,
                         GlobalValue::InternalLinkage, UndefValue::get(Array),
                         Kernel.getName() + ".scratch", nullptr,
                         GlobalValue::NotThreadLocal, LocalSpace);
  Variable->setAlignment(Align(sizeof(uint32_t)));
  countScratch(Kernel, Words * sizeof(uint32_t));
  return Variable;
}

void countScratch(Function &Kernel, uint64_t Bytes) {
  Bytes += Kernel.getFnAttributeAsParsedInteger(ScratchAttribute);
  Kernel.addFnAttr(ScratchAttribute, std::to_string(Bytes));
}

unsigned maxThreadsOf(const Function &Kernel) {
  return alignTo(
      Kernel.getFnAttributeAsParsedInteger(MaxBlockSizeAttribute, MaxBlockSize),
      SPIRVWarpSize);
}

} // namespace gpucc::hip
