// Compiles the host's side of a source, with Clang's own code generator and
// back end.
//
// Clang wants the device code as a file before it starts. Given none, it leaves
// an undefined symbol in its place. So the host is compiled and optimised while
// the devices are, and the symbol is defined afterwards.

#include "Host.h"
#include "../Compiler.h"
#include "Managed.h"
#include "gpucc/CodeGen/Sides.h"
#include "gpucc/Support/CrashHandler.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/IR/Constants.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include <mutex>

using namespace clang;
using llvm::GlobalValue;
using llvm::GlobalVariable;

namespace gpucc {
namespace {

constexpr llvm::StringLiteral HandleSymbol = "__hip_gpubin_handle";

class HostAction final : public EmitLLVMOnlyAction {
public:
  using EmitLLVMOnlyAction::EmitLLVMOnlyAction;
  offload::Side Side;

private:
  struct Describer final : ASTConsumer {
    explicit Describer(HostAction &Action) : Action(Action) {}
    void HandleTranslationUnit(ASTContext &AST) override {
      if (AST.getLangOpts().HIP && !AST.getDiagnostics().hasErrorOccurred())
        Action.Side = describeSide(*Action.getCodeGenerator(), AST);
    }
    HostAction &Action;
  };

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> All;
    All.push_back(markManagedVariables());
    All.push_back(EmitLLVMOnlyAction::CreateASTConsumer(Clang, File));
    All.push_back(std::make_unique<Describer>(*this));
    return All[1] ? std::make_unique<MultiplexConsumer>(std::move(All))
                  : nullptr;
  }
};

} // namespace

static void registerHostTarget() {
  static std::once_flag Registered;
  std::call_once(Registered, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
  });
}

static std::string runBackEnd(const Job &J, llvm::Module &M,
                              BackendAction Action, DiagnosticList &Faults) {
  const CompilerInvocation &Clang = *J.Invocations.front().Clang;
  CodeGenOptions Code = Clang.getCodeGenOpts();
  Code.DisableLLVMPasses |= Action != Backend_EmitNothing;
  Code.DisableFree = false;
  DiagnosticsEngine Diags(new DiagnosticIDs, new DiagnosticOptions,
                          new IgnoringDiagConsumer);
  SmallString<0> Bytes;
  EmitBackendOutput(Diags, Clang.getHeaderSearchOpts(), Code,
                    Clang.getTargetOpts(), Clang.getLangOpts(),
                    M.getDataLayoutStr(), &M, Action,
                    llvm::vfs::getRealFileSystem(),
                    std::make_unique<llvm::raw_svector_ostream>(Bytes));
  if (Diags.hasErrorOccurred())
    Faults.error("gpucc has no back end for the host '" + M.getTargetTriple() +
                 "'; pass --cuda-host-only -emit-llvm, and compile that");
  return Bytes.str().str();
}

static void adjustRegistration(llvm::Module &M) {
  // Without -fgpu-rdc a source has no identity, and all would define this.
  llvm::removeFromUsedLists(
      M, [](llvm::Constant *C) { return C->getName() == "__hip_cuid_"; });
  if (GlobalVariable *Identity = M.getNamedGlobal("__hip_cuid_"))
    Identity->eraseFromParent();

  // The program's own constructors may launch kernels, so this goes first.
  constexpr unsigned FirstPriority = 101;
  GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
  llvm::Function *Register = M.getFunction("__hip_module_ctor");
  if (!List || !Register)
    return;
  auto *Old = cast<llvm::ConstantArray>(List->getInitializer());
  SmallVector<llvm::Constant *> Entries;
  for (llvm::Value *Operand : Old->operands()) {
    auto *Entry = cast<llvm::ConstantStruct>(Operand);
    Entries.push_back(
        Entry->getOperand(1) != Register
            ? Entry
            : llvm::ConstantStruct::get(
                  Entry->getType(),
                  {llvm::ConstantInt::get(Entry->getOperand(0)->getType(),
                                          FirstPriority),
                   Register, Entry->getOperand(2)}));
  }
  List->setInitializer(llvm::ConstantArray::get(Old->getType(), Entries));
}

HostTarget::HostTarget(const TargetID &Beside, const Options &Opts)
    : Target(Beside), Device(DeviceTarget::create(Beside, Opts)) {
  IsCompiledAgain = Device->IsCompiledAgain;
  UsesClangsBackEnd = true;
}

llvm::Error HostTarget::checkInput(const Job &J, const Input &In) const {
  return In.isHIP() ? Device->checkHIP(J, In) : llvm::Error::success();
}

Flags HostTarget::clangFlags(const Job &J, const Input &In) const {
  return J.hipFlags(In,
                    In.isHIP() ? Device->offloadFlags(J)
                               : Flags{"--target=" + J.Opts.HostTriple},
                    "--cuda-host-only");
}

std::optional<Product> HostTarget::compile(Job &J) {
  registerHostTarget();
  J.listenTo(Context, Diags);
  const Input &In = J.Inputs.front();
  Product Result;
  if (!withCompiler(J, In, J.Invocations.front(), {}, [&](Compiler &Clang) {
        Clang.getCodeGenOpts().DisableLLVMPasses = true;
        Clang.getCodeGenOpts().ClearASTBeforeBackend = false;
        Context.setDiscardValueNames(Clang.getCodeGenOpts().DiscardValueNames);
        HostAction Action(&Context);
        if (!Clang.run(Action))
          return false;
        Module = Action.takeModule();
        J.Side = std::move(Action.Side);
        Result.Read = Clang.dependencies();
        return Module != nullptr;
      }))
    return std::nullopt;
  adjustRegistration(*Module);
  if (In.isHIP())
    repairManagedVariables(*Module);
  setCrashActivity("optimising the host's code");
  runBackEnd(J, *Module, Backend_EmitNothing, Diags);
  return Result;
}

/// Clang appends a hash of the source's identity, if it has one.
static GlobalVariable *findSymbol(llvm::Module &M, StringRef Prefix) {
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getName().starts_with(Prefix) &&
        !Variable.getName().contains("wrapper"))
      return &Variable;
  return nullptr;
}

static GlobalVariable &defineBundle(llvm::Module &M, StringRef Bytes,
                                    GlobalValue::LinkageTypes Linkage) {
  constexpr llvm::Align Page = llvm::Align::Constant<4096>();
  llvm::Constant *Data = llvm::ConstantDataArray::getString(
      M.getContext(), Bytes, /*AddNull=*/false);
  auto *Bundle = new GlobalVariable(M, Data->getType(), /*isConstant=*/true,
                                    Linkage, Data, BundleSymbol);
  Bundle->setSection(".hip_fatbin");
  Bundle->setAlignment(Page);
  return *Bundle;
}

void HostTarget::embed(const Job &J, ArrayRef<DeviceCode> Devices) {
  GlobalVariable *Wanted = findSymbol(*Module, BundleSymbol);
  GlobalVariable *Handle = findSymbol(*Module, HandleSymbol);
  if (J.Inputs.front().Kind != InputKind::Source) {
    defineBundle(*Module, bundleOf(Devices), GlobalValue::ExternalLinkage)
        .setVisibility(GlobalValue::HiddenVisibility);
    return;
  }

  bool IsLinkedLater = J.Opts.RelocatableDeviceCode;
  if (IsLinkedLater)
    for (const DeviceCode &Code : Devices)
      llvm::embedBufferInModule(*Module, {Code.Bytes, ""},
                                DeviceSectionPrefix.str() +
                                    Code.For.bundleId(/*IsFinished=*/false));
  // A source with no kernel and no variable registers nothing.
  if (!Wanted || !Handle)
    return;

  // With -fgpu-rdc there is one bundle, and the first object registers it.
  Handle->setInitializer(llvm::Constant::getNullValue(Handle->getValueType()));
  Handle->setLinkage(IsLinkedLater ? GlobalValue::WeakAnyLinkage
                                   : GlobalValue::InternalLinkage);
  Handle->setName(HandleSymbol);
  if (IsLinkedLater) {
    Wanted->setName(BundleSymbol);
    for (GlobalVariable *Shared : {Wanted, Handle})
      Shared->setVisibility(GlobalValue::HiddenVisibility);
    return;
  }
  Wanted->setName("");
  Wanted->replaceAllUsesWith(
      &defineBundle(*Module, bundleOf(Devices), GlobalValue::InternalLinkage));
  Wanted->eraseFromParent();
}

std::optional<std::string> HostTarget::finish(const Job &J,
                                              ArrayRef<DeviceCode> Devices) {
  setCrashActivity("running the host's back end");
  if (!Module) {
    registerHostTarget();
    J.listenTo(Context, Diags);
    Module = std::make_unique<llvm::Module>("", Context);
    Module->setTargetTriple(J.Opts.HostTriple);
    Module->setDataLayout(J.Invocations.front().dataLayout());
  }
  embed(J, Devices);
  const Options &Opts = J.Opts;
  bool IsText = Opts.Goal == Stage::Assembly;
  std::string Bytes =
      runBackEnd(J, *Module,
                 Opts.EmitLLVM ? (IsText ? Backend_EmitLL : Backend_EmitBC)
                 : IsText      ? Backend_EmitAssembly
                               : Backend_EmitObj,
                 Diags);
  if (J.print(Diags))
    return std::nullopt;
  return Bytes;
}

} // namespace gpucc
