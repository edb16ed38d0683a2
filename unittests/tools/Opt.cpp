// gpucc-opt PASSES FILE: runs passes on IR, as LLVM's opt does, and verifies
// the result. It knows gpucc's by the names in Passes.def, and LLVM's too.

#include "Shader.h"
#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/CodeGen/InterfaceMetadata.h"
#include "gpucc/Interface/JSON.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Installation.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/PassRunner.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace gpucc;
using namespace llvm;

static cl::opt<std::string> Pipeline(cl::Positional, cl::Required,
                                     cl::desc("PASSES"));
static cl::opt<std::string> Path(cl::Positional, cl::init("-"),
                                 cl::desc("FILE"));
static cl::opt<std::string> EnvironmentName("target-env",
                                            cl::desc("As for gpucc"));
static cl::opt<std::string> Processor("gpu", cl::init("gfx90a"),
                                      cl::desc("The AMD GPU"));
static cl::opt<std::string> ShaderFlag("shader-flag",
                                       cl::desc("One of gpucc's for Vulkan"));
static cl::opt<bool>
    Describe("describe",
             cl::desc("Print the interface and the manifest after the IR"));
static cl::opt<hip::WarpForm>
    Warps("warps", cl::desc("The forms of a kernel to keep"),
          cl::values(clEnumValN(hip::WarpForm::Emulated, "emulated", ""),
                     clEnumValN(hip::WarpForm::Hardware, "hardware", ""),
                     clEnumValN(hip::WarpForm::Both, "both", "")));
static const ExitOnError Check("gpucc-opt: ");

namespace {

/// The members are named after the classes in gpucc::given.
struct Givens {
  DiagnosticList &Diagnostics;
  const spirv::TargetEnvironment &Environment;
  KernelInterface &Interface;
  hip::Program &HIPProgram;
  vulkan::Shader &Shader;
  const amdgpu::GPU &GPU;
  struct {
  } Nothing;
};

} // namespace

namespace gpucc {
/// A faulty pass, for the test that such a pass is found.
struct UseBeforeDefinitionPass : PassInfoMixin<UseBeforeDefinitionPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    F.front().front().moveAfter(F.front().front().getNextNode());
    return PreservedAnalyses::none();
  }
};
} // namespace gpucc

template <typename Pass, typename T> static Pass construct(T &Given) {
  if constexpr (std::is_default_constructible_v<Pass>)
    return Pass();
  else
    return Pass(Given);
}

static void registerPasses(PassBuilder &Builder, Givens &With) {
#define REGISTER(Name, Manager, Pass)                                          \
  Builder.registerPipelineParsingCallback(                                     \
      [&](StringRef Wanted, llvm::Manager &Passes,                             \
          ArrayRef<PassBuilder::PipelineElement>) {                            \
        if (Wanted == (Name))                                                  \
          Passes.addPass(Pass);                                                \
        return Wanted == (Name);                                               \
      });
#define PASS(Name, Namespace, Class, Given)                                    \
  REGISTER(Name, ModulePassManager, construct<Namespace::Class>(With.Given))
#define FUNCTION_PASS(Name, Namespace, Class)                                  \
  REGISTER(Name, FunctionPassManager, Namespace::Class())
#include "gpucc/Transforms/Passes.def"
  REGISTER("use-before-definition", FunctionPassManager,
           UseBeforeDefinitionPass())
}

int main(int Count, char **Arguments) {
  cl::ParseCommandLineOptions(Count, Arguments);
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Path, Problem, Context);
  if (!M) {
    Problem.print("gpucc-opt", errs());
    return 1;
  }

  DiagnosticList Diags;
  spirv::TargetEnvironment Target;
  if (const spirv::Environment *Named = spirv::findEnvironment(EnvironmentName))
    Target = spirv::TargetEnvironment(*Named);
  else if (!EnvironmentName.empty())
    Check(createStringError("unknown environment '" + EnvironmentName + "'"));
  hip::Program HIP = {Diags};
  HIP.Source = Path;
  HIP.Warps = Warps;
  KernelInterface Interface;
  for (const std::string &JSON : detachInterfaces(*M))
    Interface = Check(expected(interfaceFromJSON(JSON)));
  vulkan::Options Flags;
  Flags.take(ShaderFlag);
  vulkan::MathOptions Math;
  vulkan::Shader Shader(*M, Interface, Target, Flags, Math, Diags);
  std::unique_ptr<TargetMachine> Machine = Check(amdgpu::createTargetMachine(
      "amdgcn-amd-amdhsa", Processor, {}, {}, CodeGenOptLevel::Default));
  amdgpu::GPU GPU = {
      Diags, *Machine,
      amdgpu::DeviceLibraryOptions{toolchainPath("amdgcn"), true}};

  Givens With = {Diags, Target, Interface, HIP, Shader, GPU};
  PassRunner Runner(*M, Diags, /*FollowsLLVMOptions=*/true);
  registerPasses(Runner.builder(), With);
  ModulePassManager Passes;
  Check(Runner.builder().parsePassPipeline(Passes, Pipeline));
  bool Succeeded = Runner.runAll(Passes);
  for (const Diagnostic &D : Diags.all())
    errs() << (D.Level == Severity::Error ? "error: " : "warning: ")
           << D.Message << '\n';
  if (!Succeeded)
    return 1;
  outs() << *M;
  if (Describe)
    outs() << toCompactJSON(Interface) << '\n' << toJSON(HIP.Manifest) << '\n';
  return verifyModule(*M, &errs());
}
