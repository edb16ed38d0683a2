// libgpucc-plugin.so: gives a stock Clang gpucc's ABI.
//
//   clang-19 -fplugin=libgpucc-plugin.so [-fplugin-arg-gpucc-abi=MODE]
//                                        [-fplugin-arg-gpucc-Wno-WARNING] ...
//
// It links no library of LLVM, and so works in any packaging and any patch
// release of the major version that it was built for.

#include "gpucc/AMDGPU/CodeObject.h"
#include "gpucc/CodeGen/ABIConsumer.h"
#include "gpucc/CodeGen/ClangVersion.h"
#include "gpucc/CodeGen/InterfaceBuilder.h"
#include "gpucc/CodeGen/InterfaceMetadata.h"
#include "gpucc/Transforms/CalledKernels.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/Sema.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace gpucc {
namespace {

/// Nothing of a plugin's outlives Clang's consumers, so what has to is never
/// freed.
template <typename T> T &forever() {
  T *Object = new T;
  llvm::BuryPointer(Object);
  return *Object;
}

class PluginConsumer final : public ABIConsumer {
public:
  PluginConsumer(CompilerInstance &Compiler, ABIMode Mode,
                 const WarningPolicy &Warnings)
      : ABIConsumer(Mode, Warnings, forever<std::unique_ptr<ABIHook>>()),
        Compiler(Compiler) {}

private:
  CodeGenerator *generator(Sema &S) override;
  void finishModule(CodeGenerator &Generator);

  CompilerInstance &Compiler;
};

/// Under -fsyntax-only Clang has no code generator, without which there are no
/// LLVM types to judge a signature by. So this brings one, whose module is
/// dropped.
class CheckingConsumer final : public MultiplexConsumer {
public:
  static std::unique_ptr<ASTConsumer> create(CompilerInstance &Compiler,
                                             StringRef File, ABIMode Mode,
                                             const WarningPolicy &Warnings) {
    std::unique_ptr<CodeGenerator> Generator(CreateLLVMCodeGen(
        Compiler.getDiagnostics(), File, &Compiler.getVirtualFileSystem(),
        Compiler.getHeaderSearchOpts(), Compiler.getPreprocessorOpts(),
        Compiler.getCodeGenOpts(), forever<llvm::LLVMContext>()));
    auto *ABI = new ABIConsumerFor(*Generator, Mode, Warnings,
                                   forever<std::unique_ptr<ABIHook>>());
    std::vector<std::unique_ptr<ASTConsumer>> Both;
    Both.emplace_back(ABI);
    Both.push_back(std::move(Generator));
    return std::make_unique<CheckingConsumer>(std::move(Both), *ABI);
  }
  CheckingConsumer(std::vector<std::unique_ptr<ASTConsumer>> Both,
                   ABIConsumer &ABI)
      : MultiplexConsumer(std::move(Both)), ABI(ABI) {}

private:
  void HandleTranslationUnit(ASTContext &AST) override {
    MultiplexConsumer::HandleTranslationUnit(AST);
    ABI.warnAboutVariadicCalls();
  }

  ABIConsumer &ABI;
};

class PluginAction final : public PluginASTAction {
  /// Replacing the action would lose the one that the user asked for.
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override;
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    if (Compiler.getFrontendOpts().ProgramAction == frontend::ParseSyntaxOnly)
      return CheckingConsumer::create(Compiler, File, Mode, Warnings);
    return std::make_unique<PluginConsumer>(Compiler, Mode, Warnings);
  }

  ABIMode Mode = ABIMode::Safe;
  WarningPolicy Warnings;
};

} // namespace

static bool concernsTheABI(frontend::ActionKind Action) {
  return llvm::is_contained({frontend::EmitAssembly, frontend::EmitBC,
                             frontend::EmitLLVM, frontend::EmitLLVMOnly,
                             frontend::EmitCodeGenOnly, frontend::EmitObj,
                             frontend::ParseSyntaxOnly},
                            Action);
}

/// Leaves in the output what gpucc's own would have for the link.
void PluginConsumer::finishModule(CodeGenerator &Generator) {
  if (!abi())
    return;
  llvm::Module &M = *Generator.GetModule();
  KernelInterface Interface =
      buildInterface(Generator, *abi(), Compiler.getCodeGenOpts());
  outlineCalledKernels(M);
  warnAboutVariadicCalls();

  attachInterface(M, Interface);
  if (!Interface.isAMDGPU())
    return;
  if (this_clang::IsTheDrivers &&
      Compiler.getFrontendOpts().ProgramAction == frontend::EmitObj) {
    std::string Bitcode;
    llvm::raw_string_ostream OS(Bitcode);
    llvm::WriteBitcodeToFile(M, OS);
    amdgpu::embedBitcode(M, Bitcode);
  }
  amdgpu::embedInterface(M, toCompactJSON(Interface));
}

CodeGenerator *PluginConsumer::generator(Sema &S) {
  CodeGenerator *Generator = findCodeGenerator(S.getASTConsumer());
  if (!Generator) {
    report(S.getDiagnostics(), DiagnosticsEngine::Fatal, {},
           "gpucc cannot find the code generator of this Clang");
    return nullptr;
  }
  CodeGenOptions &Code = Compiler.getCodeGenOpts();
  Code.ClearASTBeforeBackend = false;
  // Clang calls this once the IR is complete, even if it then runs no pass.
  Code.PassBuilderCallbacks.emplace_back(
      [this, Generator](llvm::PassBuilder &) { finishModule(*Generator); });
  return Generator;
}

/// Returning false leaves the compile as it would be without the plugin.
bool PluginAction::ParseArgs(const CompilerInstance &Compiler,
                             const std::vector<std::string> &Arguments) {
  const DiagnosticOptions &Style = Compiler.getDiagnosticOpts();
  std::vector<std::string> Switches = Style.Warnings;
  for (StringRef Argument : Arguments) {
    std::optional<ABIMode> Named;
    std::vector<std::string> Switch = {Argument.drop_front().str()};
    if (StringRef Name = Argument; Name.consume_front("abi="))
      Named = fromName<ABIMode>(Name);
    else if (Argument.starts_with("W"))
      WarningPolicy::take(Switch, /*IgnoreAll=*/false);

    if (Named)
      Mode = *Named;
    else if (Switch.empty())
      Switches.push_back(Argument.drop_front().str());
    else
      report(Compiler.getDiagnostics(), DiagnosticsEngine::Error, {},
             "unknown argument '" + Argument +
                 "' to the gpucc plugin; it takes abi=safe, abi=clang, "
                 "abi=fast and gpucc's W switches");
  }
  Warnings = WarningPolicy::take(Switches, Style.IgnoreWarnings);

  const llvm::Triple &Target = Compiler.getTarget().getTriple();
  return (Target.isAMDGPU() || Target.isSPIR() || Target.isSPIRV()) &&
         concernsTheABI(Compiler.getFrontendOpts().ProgramAction);
}

/// Runs when Clang loads the plugin. In another version even registering is not
/// safe, and its diagnostics cannot be used.
static bool registerPlugin() {
  if (std::string Problem = unsupportedClang(); !Problem.empty()) {
    fprintf(stderr, "libgpucc-plugin.so: error: %s\n", Problem.c_str());
    _Exit(1);
  }
  static FrontendPluginRegistry::Add<PluginAction> Entry(
      "gpucc", "pass arguments by gpucc's ABI");
  return true;
}

[[maybe_unused]] static const bool IsRegistered = registerPlugin();

} // namespace gpucc
