#include "Call.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Installation.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"
#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;

namespace gpucc::vulkan {

static constexpr StringLiteral Prefix = "__vk_";

static Expected<std::unique_ptr<Module>> open(LLVMContext &Context) {
  std::string Path = installedPath("share/gpucc/devicelib/vulkan.bc");
  auto File = readFile(Path);
  if (!File)
    return File.takeError();
  auto M = getOwningLazyBitcodeModule(std::move(*File), Context);
  if (!M)
    return inFile(Path, M.takeError());
  return M;
}

Function *Library::find(const Twine &Name, Type *T) {
  if (!std::exchange(WasOpened, true))
    if (Error E = open(S.IR.getContext()).moveInto(Source))
      S.Diags.error(std::move(E));
  return Source ? Source->getFunction((Prefix + Name +
                                       (T->isFPOrFPVectorTy() ? "_f" : "_i") +
                                       Twine(T->getScalarSizeInBits()))
                                          .str())
                : nullptr;
}

bool Library::has(const Twine &Name, Type *T) {
  return find(Name, T) || (T->getScalarType()->isHalfTy() &&
                           find(Name, Type::getFloatTy(T->getContext())));
}

static Value *callOnLanes(IRBuilderBase &B, Function &Callee,
                          ArrayRef<Value *> Arguments) {
  auto Call = [&](ArrayRef<Value *> Values) {
    CallInst *New = B.CreateCall(&Callee, Values);
    New->setCallingConv(Callee.getCallingConv());
    New->setDoesNotAccessMemory();
    return New;
  };
  Type *First = Arguments[0]->getType();
  if (Callee.getArg(0)->getType() == First)
    return Call(Arguments);
  return fromLanes(B, First->getWithNewType(Callee.getReturnType()),
                   [&](unsigned Lane) {
                     SmallVector<Value *> Lanes;
                     for (Value *X : Arguments)
                       Lanes.push_back(laneOf(B, X, Lane));
                     return Call(Lanes);
                   });
}

/// Whether GLSL's Fma is known to be fused, or the flags do not mind.
static bool takesOwnFma(const Shader &S, IRBuilderBase &B, Type *T) {
  const std::optional<DeviceProfile> &Device = S.Target.profile();
  return B.getFastMathFlags().approxFunc() ||
         B.GetInsertBlock()
             ->getParent()
             ->getFnAttribute("less-precise-fpmad")
             .getValueAsBool() ||
         (Device &&
          Device->has(DeviceProfile::fusion(T->getScalarSizeInBits())));
}

Value *Library::call(IRBuilderBase &B, const Twine &Name,
                     ArrayRef<Value *> Arguments) {
  Type *First = Arguments[0]->getType();
  if (Name.str() == "fma" && takesOwnFma(S, B, First))
    return fromLanes(B, First, [&](unsigned Lane) {
      return S.callGLSL(B, GLSLstd450Fma,
                        {laneOf(B, Arguments[0], Lane),
                         laneOf(B, Arguments[1], Lane),
                         laneOf(B, Arguments[2], Lane)});
    });
  Function *Found = find(Name, First);
  if (!Found && First->getScalarType()->isHalfTy()) {
    SmallVector<Value *> Wide(Arguments);
    for (Value *&X : Wide)
      if (X->getType()->isFPOrFPVectorTy())
        X = B.CreateFPExt(X, X->getType()->getWithNewType(B.getFloatTy()));
    Value *Result = call(B, Name, Wide);
    return Result && Result->getType()->isFPOrFPVectorTy()
               ? B.CreateFPTrunc(
                     Result, Result->getType()->getWithNewType(B.getHalfTy()))
               : Result;
  }
  if (!Found || Found->arg_size() != Arguments.size())
    return nullptr;

  auto *Callee = cast<Function>(
      S.IR.getOrInsertFunction(Found->getName(), Found->getFunctionType())
          .getCallee());
  Callee->setCallingConv(Found->getCallingConv());
  return callOnLanes(B, *Callee, Arguments);
}

/// Makes \p Query a specialisation constant of each kernel that reaches it.
static void askForFusedWidths(Shader &S, Function &Query) {
  uint32_t Id = offload::FusedWidths;
  SmallSetVector<Function *, 8> Callers;
  Callers.insert(&Query);
  for (size_t I = 0; I < Callers.size() && !S.HIP; ++I) {
    if (Kernel *K = S.kernelOf(*Callers[I]))
      Id = S.requireConstant(*K, ConstantKind::FusedWidths, 0);
    for (User *Call : Callers[I]->users())
      if (isa<Instruction>(Call))
        Callers.insert(cast<Instruction>(Call)->getFunction());
  }
  if (S.HIP)
    S.Constants[Id] = {std::string(nameOf(ConstantKind::FusedWidths)), 0};
  S.declare(Query, {Op::OpSpecConstant, Id}, Effects::None);
}

bool Library::link() {
  if (!Source)
    return false;
  // It has no pointers but to its tables, so it suits either address size.
  Source->setTargetTriple(S.IR.getTargetTriple());
  Source->setDataLayout(S.IR.getDataLayout());
  // The library's own divisions of doubles need its function too.
  Function *Divide = find("divide", Type::getDoubleTy(S.IR.getContext()));
  std::string DivideName = Divide->getName().str();
  if (any_of(S.IR, [](const Function &F) {
        return F.getName().starts_with(Prefix) && F.getName().ends_with("_f64");
      }))
    S.IR.getOrInsertFunction(DivideName, Divide->getFunctionType());
  Linker::linkModules(S.IR, std::move(Source), Linker::LinkOnlyNeeded);
  for (BinaryOperator *I : instructionsOf<BinaryOperator>(S.IR))
    if (I->getType()->getScalarType()->isDoubleTy() && needsFullRange(*I)) {
      IRBuilder<> B(I);
      replaceAndErase(*I, callOnLanes(B, *S.IR.getFunction(DivideName),
                                      {I->getOperand(0), I->getOperand(1)}));
    }

  if (Function *Query = S.IR.getFunction("__vk_fused_widths"))
    askForFusedWidths(S, *Query);
  // `__glsl_Sqrt` and the like are the instructions of GLSL.std.450.
  for (Function &F : S.IR)
    if (StringRef Name = F.getName().split("__glsl_").second;
        F.isDeclaration() && !Name.empty())
      if (const spirv::Rule *Known =
              spirv::extendedRules("GLSL.std.450").find(Name.split('_').first))
        S.declare(F, {Op::OpExtInst, Known->Value}, Effects::None);
  return true;
}

} // namespace gpucc::vulkan
