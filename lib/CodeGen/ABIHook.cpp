// The one place that relies on Clang's private classes.
//
// Clang asks an ABIInfo object how to pass arguments, through the virtual
// function computeInfo. That class is private, so it cannot be derived from.
// Instead the object gets a copy of its vtable in which that slot is ours. The
// slot is found by looking for the base class's function in the base class's
// vtable; both are exported symbols.
//
// SPIR kernels bypass computeInfo, which Clang decides by their calling
// convention. So the target's TargetCodeGenInfo is patched too, to name an
// unused convention for kernels. Our computeInfo sees that one, and makes the
// real one the convention that is emitted. The same table gives atomics their
// scopes.
//
// Rewriting Clang's cache of lowered signatures would need none of this, but
// it cannot know the variadic calls in advance, and miscompiles them.

#include "gpucc/CodeGen/ABIHook.h"
#include "AtomicScopes.h"
#include "gpucc/CodeGen/ClangVersion.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/TypeOrdering.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BuryPointer.h"

using namespace clang;
using CodeGen::CGFunctionInfo;

/// Clang's private symbols. In the Itanium ABI a member function is called like
/// a free one whose first argument is `this`.
namespace gpucc::clang_private {
void *getABIInfo(CodeGen::CodeGenModule *) asm(
    "_ZN5clang7CodeGen13CodeGenModule10getABIInfoEv");
void *getTargetCodeGenInfo(CodeGen::CodeGenModule *) asm(
    "_ZN5clang7CodeGen13CodeGenModule20getTargetCodeGenInfoEv");
CodeGenerator *getCodeGenerator(ASTConsumer *) asm(
    "_ZN5clang15BackendConsumer16getCodeGeneratorEv");
void computeInfo(void *, CGFunctionInfo &) asm(
    "_ZNK5clang7CodeGen14DefaultABIInfo11computeInfoERNS0_14CGFunctionInfoE");
unsigned getKernelConvention(void *) asm(
    "_ZNK5clang7CodeGen17TargetCodeGenInfo" GPUCC_KERNEL_CONVENTION "Ev");
llvm::Value *
createBlockKernel(void *, void *, llvm::Function *, llvm::Type *) asm(
    "_ZNK5clang7CodeGen17TargetCodeGenInfo25createEnqueuedBlockKernelERNS0_"
    "15CodeGenFunctionEPN4llvm8FunctionEPNS4_4TypeE");
llvm::SyncScope::ID getScope(
    void *, const LangOptions &, SyncScope, llvm::AtomicOrdering,
    llvm::LLVMContext
        &) asm("_ZNK5clang7CodeGen17TargetCodeGenInfo18getLLVMSyncScopeIDERKNS_"
               "11LangOptionsENS_9SyncScopeEN4llvm14AtomicOrderingERNS6_"
               "11LLVMContextE");
extern void *const ABIInfoTable[] asm("_ZTVN5clang7CodeGen14DefaultABIInfoE");
extern void *const TargetTable[] asm("_ZTVN5clang7CodeGen17TargetCodeGenInfoE");
extern void *const BackendConsumerTable[] asm("_ZTVN5clang15BackendConsumerE");
} // namespace gpucc::clang_private

namespace gpucc {
namespace {

using this_clang::ABIInfoSlots;
using this_clang::TargetSlots;

// A vtable opens with two words that are not functions.
constexpr size_t HeaderWords = 2;
/// Fits Clang's 8-bit field, and means nothing to LLVM.
constexpr unsigned KernelInDisguise = 200;

void **&vtableOf(void *Object) { return *static_cast<void ***>(Object); }

/// A copy of an object's vtable, from which its owner can be found again.
template <size_t Slots> struct PatchedTable {
  void *Owner = nullptr;
  void *Words[HeaderWords + Slots] = {};

  void attach(void *Object, void *NewOwner) {
    Owner = NewOwner;
    std::copy_n(vtableOf(Object) - HeaderWords, std::size(Words), Words);
    vtableOf(Object) = Words + HeaderWords;
  }
  template <typename Function>
  bool replace(void *const *BaseTable, Function *InBase, Function *Ours) {
    for (size_t I = HeaderWords; I < std::size(Words); ++I)
      if (BaseTable[I] == reinterpret_cast<void *>(InBase)) {
        Words[I] = reinterpret_cast<void *>(Ours);
        return true;
      }
    return false;
  }
  static void *ownerOf(void *Object) {
    return *(vtableOf(Object) - HeaderWords - 1);
  }
};

/// Its one new virtual function comes after all of TargetInfo's.
struct TargetInfoEnd : TargetInfo {
  virtual void end() = 0;

  static void addBFloat16(TargetInfo &Target) {
    Target.*&TargetInfoEnd::HasBFloat16 = true;
    Target.*&TargetInfoEnd::BFloat16Width =
        Target.*&TargetInfoEnd::BFloat16Align = 16;
    Target.*&TargetInfoEnd::BFloat16Format = &llvm::APFloat::BFloat();
  }
};
constexpr size_t MaxTargetInfoSlots = 256;

/// A pointer to a virtual member holds its offset in the vtable, plus one.
template <typename Member> size_t slotOf(Member Pointer) {
  size_t Offset = 0;
  memcpy(&Offset, &Pointer, sizeof Offset);
  return Offset / sizeof(void *);
}

class Hook final : public ABIHook {
public:
  explicit Hook(std::unique_ptr<ABIInfo> ABI) : ABI(std::move(ABI)) {}
  const ABIInfo &abi() const override { return *ABI; }
  ArrayRef<QualType> lossyVariadicTypes() const override {
    return Lossy.getArrayRef();
  }

  bool patch();
  bool probe();
  void allowHostTypes();

private:
  static void computeInfo(void *Self, CGFunctionInfo &Function);
  static unsigned getKernelConvention(void *) { return KernelInDisguise; }
  static llvm::Value *createBlockKernel(void *Self, void *CGF,
                                        llvm::Function *Invoke,
                                        llvm::Type *Block);
  static llvm::SyncScope::ID getScope(void *, const LangOptions &,
                                      SyncScope Asked, llvm::AtomicOrdering,
                                      llvm::LLVMContext &Context) {
    return scopeForSPIRV(Asked, Context);
  }

  std::unique_ptr<ABIInfo> ABI;
  PatchedTable<ABIInfoSlots> ABITable;
  PatchedTable<TargetSlots> TargetTable;
  llvm::SmallSetVector<QualType, 2> Lossy;
  unsigned FunctionsSeen = 0, KernelsSeen = 0;
};

} // namespace

void Hook::computeInfo(void *Self, CGFunctionInfo &Function) {
  Hook &H = *static_cast<Hook *>(PatchedTable<ABIInfoSlots>::ownerOf(Self));
  unsigned Convention = Function.getCallingConvention();
  if (Convention == KernelInDisguise)
    Function.setEffectiveCallingConvention(llvm::CallingConv::SPIR_KERNEL);

  Signature S;
  S.Result = Function.getReturnType();
  for (const auto &Argument : Function.arguments())
    S.Arguments.push_back(Argument.type);
  S.NumFixed = Function.getNumRequiredArgs();
  S.IsKernel = Convention == KernelInDisguise ||
               Convention == llvm::CallingConv::AMDGPU_KERNEL;
  ++(S.IsKernel ? H.KernelsSeen : H.FunctionsSeen);

  Lowering L = H.ABI->classify(S);
  Function.getReturnInfo() = L.Result.Info;
  for (auto [Argument, Passing] :
       llvm::zip(Function.arguments(), L.Arguments)) {
    Argument.info = Passing.Info;
    if (Passing.LosesBytes && Passing.Why == Rule::Variadic)
      H.Lossy.insert(Argument.type);
  }
}

/// This kernel takes its convention without going through computeInfo.
llvm::Value *Hook::createBlockKernel(void *Self, void *CGF,
                                     llvm::Function *Invoke,
                                     llvm::Type *Block) {
  llvm::Value *Kernel =
      clang_private::createBlockKernel(Self, CGF, Invoke, Block);
  cast<llvm::Function>(Kernel)->setCallingConv(llvm::CallingConv::SPIR_KERNEL);
  return Kernel;
}

bool Hook::patch() {
  const TypeContext &Types = ABI->types();
  ABITable.attach(clang_private::getABIInfo(&Types.CGM), this);
  if (!ABITable.replace(clang_private::ABIInfoTable, clang_private::computeInfo,
                        computeInfo))
    return false;
  if (!Types.AST.getTargetInfo().getTriple().isSPIRV())
    return true;
  TargetTable.attach(clang_private::getTargetCodeGenInfo(&Types.CGM), this);
  return TargetTable.replace(clang_private::TargetTable,
                             clang_private::getKernelConvention,
                             getKernelConvention) &&
         TargetTable.replace(clang_private::TargetTable,
                             clang_private::createBlockKernel,
                             createBlockKernel) &&
         (!this_clang::LosesScopes ||
          TargetTable.replace(clang_private::TargetTable,
                              clang_private::getScope, getScope));
}

/// HIP for SPIR-V reads the host's code too. Clang would refuse its __bf16,
/// which <immintrin.h> names, and arithmetic on __int128, which gpucc can
/// legalise. The target outlives this hook, so its table is never freed.
void Hook::allowHostTypes() {
  auto &Target = const_cast<TargetInfo &>(ABI->types().AST.getTargetInfo());
  size_t Slots = slotOf(&TargetInfoEnd::end);
  if (!ABI->types().AST.getLangOpts().HIP || Target.hasInt128Type() ||
      !Target.getTriple().isArch64Bit() || Slots > MaxTargetInfoSlots)
    return;
  static PatchedTable<MaxTargetInfoSlots> Table = [&] {
    PatchedTable<MaxTargetInfoSlots> Copy;
    std::copy_n(vtableOf(&Target) - HeaderWords, HeaderWords + Slots,
                Copy.Words);
    bool (*Yes)(void *) = [](void *) { return true; };
    Copy.Words[HeaderWords + slotOf(&TargetInfo::hasInt128Type)] =
        reinterpret_cast<void *>(Yes);
    return Copy;
  }();
  vtableOf(&Target) = Table.Words + HeaderWords;
  TargetInfoEnd::addBFloat16(Target);
}

/// Has Clang lower a function and a kernel, and sees whether it asked us.
bool Hook::probe() {
  const TypeContext &Types = ABI->types();
  for (CallingConv Convention : {CC_C, this_clang::KernelConvention})
    CodeGen::arrangeFreeFunctionCall(
        Types.CGM, Types.AST.VoidTy, {Types.AST.ShortTy},
        FunctionType::ExtInfo(Convention), CodeGen::RequiredArgs::All);
  return FunctionsSeen == 1 && KernelsSeen == 1;
}

std::string unsupportedClang() {
  // The headers give the version that we were built for; this call, the one
  // that is running.
  std::string Running = getClangFullVersion();
  // The releases of one major version have the same classes, and the probes
  // show whether this build of it lets them be patched.
  if (Running.find("version " CLANG_VERSION_MAJOR_STRING ".") !=
      std::string::npos)
    return "";
  return "this was built for Clang " CLANG_VERSION_MAJOR_STRING
         ", and does not support " +
         Running;
}

llvm::Expected<std::unique_ptr<ABIHook>>
ABIHook::install(CodeGenerator &Generator, ASTContext &AST, ABIMode Mode) {
  if (std::string Problem = unsupportedClang(); !Problem.empty())
    return llvm::createStringError(Problem);
  llvm::Module &M = *Generator.GetModule();
  std::unique_ptr<ABIInfo> ABI = ABIInfo::create(
      {AST, Generator.CGM(), M.getContext(), M.getDataLayout()}, Mode);
  if (!ABI || !AST.getTargetInfo().getCXXABI().isItaniumFamily())
    return llvm::createStringError("gpucc has no ABI for " +
                                   AST.getTargetInfo().getTriple().str());

  auto H = std::make_unique<Hook>(std::move(ABI));
  H->allowHostTypes();
  if (H->patch() && H->probe())
    return H;
  // Clang will still destroy its objects through the patched tables.
  llvm::BuryPointer(std::move(H));
  return llvm::createStringError(
      "this build of Clang does not let gpucc decide the ABI");
}

// The list of consumers is private, but an explicit instantiation may name it.
using ConsumerList = std::vector<std::unique_ptr<ASTConsumer>>;
ConsumerList &consumersOf(MultiplexConsumer &Consumer);
template <ConsumerList MultiplexConsumer::*List> struct Expose {
  friend ConsumerList &consumersOf(MultiplexConsumer &Consumer) {
    return Consumer.*List;
  }
};
template struct Expose<&MultiplexConsumer::Consumers>;

CodeGenerator *findCodeGenerator(ASTConsumer &Consumer) {
  for (const std::unique_ptr<ASTConsumer> &Inner :
       consumersOf(static_cast<MultiplexConsumer &>(Consumer)))
    if (vtableOf(Inner.get()) ==
        clang_private::BackendConsumerTable + HeaderWords)
      return clang_private::getCodeGenerator(Inner.get());
  return nullptr;
}

} // namespace gpucc
