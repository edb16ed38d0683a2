// Runs Clang's front end, for IR or for what -E and the like ask.

#include "Attempt.h"
#include "Compiler.h"
#include "gpucc/CodeGen/GenerateAction.h"
#include "gpucc/CodeGen/Sides.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Utils.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/Utils.h"
#include "llvm/IR/Constants.h"

using namespace clang;

namespace gpucc {
namespace {

class PreprocessToString final : public PreprocessorFrontendAction {
public:
  explicit PreprocessToString(std::string &Text) : Text(Text) {}

private:
  void ExecuteAction() override {
    llvm::raw_string_ostream OS(Text);
    CompilerInstance &Clang = getCompilerInstance();
    DoPrintPreprocessedInput(Clang.getPreprocessor(), &OS,
                             Clang.getPreprocessorOutputOpts());
  }

  std::string &Text;
};

} // namespace

static std::unique_ptr<FrontendAction> stockAction(frontend::ActionKind Kind,
                                                   std::string &Text) {
  switch (Kind) {
  case frontend::PrintPreprocessedInput:
    return std::make_unique<PreprocessToString>(Text);
  case frontend::RunPreprocessorOnly:
    return std::make_unique<PreprocessOnlyAction>();
  case frontend::ParseSyntaxOnly:
    return std::make_unique<SyntaxOnlyAction>();
  case frontend::ASTDump:
    return std::make_unique<ASTDumpAction>();
  case frontend::ASTPrint:
    return std::make_unique<ASTPrintAction>();
  default:
    return nullptr;
  }
}

std::optional<Product> Job::runFrontEndOnly() const {
  Product Result;
  auto Run = [&](Compiler &Clang) {
    Result.Bytes.clear();
    auto Action =
        stockAction(Clang.getFrontendOpts().ProgramAction, Result.Bytes);
    if (!Action)
      return succeeded(llvm::createStringError(
          "these flags ask for an action of Clang that gpucc lacks"));
    if (!Clang.run(*Action))
      return false;
    Result.Read = Clang.dependencies();
    return true;
  };
  if (!withCompiler(*this, Inputs.front(), Invocations.front(), {}, Run))
    return std::nullopt;
  return Result;
}

static void savePreprocessed(Attempt &A, const Input &In,
                             const Invocation &How) {
  std::string Text;
  PreprocessToString Action(Text);
  Compiler Clang(A.J, In, How, {/*Quiet=*/true});
  Clang.getPreprocessorOutputOpts().ShowCPP = true;
  if (Clang.run(Action))
    A.save(In.isHIP() ? "preprocessed.hipi" : "preprocessed.cli", Text, &In);
}

static void noteLaunchBounds(CodeGenerator &Generator, const ASTContext &AST) {
  for (llvm::Function &F : *Generator.GetModule())
    if (const Decl *D = Generator.GetDeclForMangledName(F.getName()))
      if (const auto *Bounds = D->getAttr<AMDGPUFlatWorkGroupSizeAttr>())
        F.addFnAttr(
            hip::MaxBlockSizeAttribute,
            std::to_string(
                Bounds->getMax()->EvaluateKnownConstInt(AST).getZExtValue()));
}

/// With -fgpu-rdc, a static variable that the host uses gets a longer name.
/// Code that Clang had generated before it saw that use still has the short
/// one.
static void joinRenamedVariables(llvm::Module &M) {
  SmallVector<std::pair<llvm::GlobalVariable *, llvm::GlobalVariable *>> Pairs;
  for (llvm::GlobalVariable &Long : M.globals())
    if (auto [Name, Suffix] = Long.getName().split(".static."); !Suffix.empty())
      if (auto *Short = M.getNamedGlobal(Name); Short && Short->isDeclaration())
        Pairs.emplace_back(Short, &Long);
  for (auto [Short, Long] : Pairs) {
    Short->replaceAllUsesWith(Long);
    Short->eraseFromParent();
  }
}

/// The device reaches a __managed__ variable through a pointer, which is set
/// when the host registers it. A host that never uses the variable may not.
static void pointToManagedVariables(llvm::Module &M) {
  for (llvm::GlobalVariable &Pointer : M.globals())
    if (llvm::GlobalVariable *Storage =
            M.getNamedGlobal((Pointer.getName() + ".managed").str());
        Storage && !Pointer.isDeclaration())
      Pointer.setInitializer(
          llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(
              Storage, Pointer.getValueType()));
}

/// Inline assembly has its place as an offset among all of Clang's buffers,
/// which depends on the GPU that has built the preamble. Nothing reads it.
static void dropSourceOffsets(llvm::Module &M) {
  unsigned Kind = M.getContext().getMDKindID("srcloc");
  for (llvm::CallBase *Call : instructionsOf<llvm::CallBase>(M))
    Call->setMetadata(Kind, nullptr);
}

Unit Attempt::compileSource(const Input &In, const Invocation &How) {
  if (J.Opts.TemporariesFolder && !TrackLines)
    savePreprocessed(*this, In, How);

  Unit Result;
  Compiler::Mode As = {/*Quiet=*/TrackLines, Why == ToShowAllFeatures};
  FrontEndFailed |= !withCompiler(J, In, How, As, [&](Compiler &Clang) {
    CodeGenOptions &Code = Clang.getCodeGenOpts();
    // IR that is linked later cannot be compiled again to find a line.
    if (TrackLines || (J.stopsAtIR() && !J.Opts.DebugInfo)) {
      Code.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
      Code.DebugColumnInfo = true;
      Code.DebugPrefixMap.clear();
      Code.DebugCompilationDir = TrackLines ? "" : ".";
    }

    Context.setDiscardValueNames(Code.DiscardValueNames);
    GenerateAction Action(Context, J.Opts.ABI, Clang.Warnings);
    if (In.isHIP())
      Action.Inspect = [&](CodeGenerator &Generator, const ASTContext &AST) {
        joinRenamedVariables(*Generator.GetModule());
        pointToManagedVariables(*Generator.GetModule());
        dropSourceOffsets(*Generator.GetModule());
        if (J.isPassOfProgram() && !TrackLines)
          J.Side = describeSide(Generator, AST);
        if (!To.HasLaunchBounds)
          noteLaunchBounds(Generator, AST);
        hip::markModule(*Generator.GetModule(), J.ForRuntime, J.Opts.WarpSize);
      };
    if (!Clang.run(Action) || !Action.Module)
      return false;
    llvm::append_range(Read, Clang.dependencies());
    // Clang's driver keeps these flags to itself for SPIR-V.
    if (Action.Interface.Options &&
        (In.isHIP()
             ? How.Settings.FlushDenormals
             : llvm::is_contained(J.Opts.ClangFlags, option::FlushDenormals)))
      Action.Interface.Options->insert(option::FlushDenormals);
    Result = {std::move(Action.Module), std::move(Action.Interface)};
    return true;
  });
  return Result;
}

} // namespace gpucc
