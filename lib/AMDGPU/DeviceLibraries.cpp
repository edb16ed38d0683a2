// Links the ROCm device libraries, which are LLVM bitcode.
//
// Those that gpucc was built with come from one pack, and others from their own
// files. Either gives only the functions that are called. The libraries read
// their settings from constants named __oclc_*, each of which is a tiny library
// of its own.
//
// Needs the calls that stand for intrinsics. Leaves what it has copied
// internal.

#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/Support/BitcodeLibrary.h"
#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Support/Installation.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpucc::amdgpu {

static constexpr StringLiteral PrintfAllocator = "__printf_alloc";

static bool isUndefined(const GlobalValue &Symbol) {
  return Symbol.isDeclaration() && !Symbol.getName().starts_with("llvm.");
}

/// The libraries are built for no processor in particular.
static void adopt(Function &F, const TargetMachine &Machine) {
  F.addFnAttr("target-cpu", Machine.getTargetCPU());
  StringRef Own = F.getFnAttribute("target-features").getValueAsString();
  StringRef Target = Machine.getTargetFeatureString();
  if (!Own.empty() && !Target.empty())
    F.addFnAttr("target-features", (Target + "," + Own).str());
}

static Error linkLibraryFile(Module &M, const TargetMachine &Machine,
                             StringRef Path) {
  return gpucc::linkLibrary(M, Path, [&](Function &F) { adopt(F, Machine); });
}

static Error linkLibrary(Module &M, const TargetMachine &Machine,
                         StringRef Folder, const Twine &Name) {
  if (Error E =
          linkLibraryFile(M, Machine, (Folder + "/" + Name + ".bc").str()))
    return createStringError(toString(std::move(E)) +
                             "; pass --rocm-device-lib-path or -nogpulib");
  return Error::success();
}

static Error linkSettings(Module &M, const TargetMachine &Machine,
                          const DeviceLibraryOptions &Options) {
  auto Switch = [](bool On) -> std::string { return On ? "_on" : "_off"; };
  bool Wave64 =
      !Machine.getMCSubtargetInfo()->checkFeatures("+wavefrontsize32");
  auto *Version = mdconst::extract_or_null<ConstantInt>(
      M.getModuleFlag("amdhsa_code_object_version"));
  const std::pair<StringRef, std::string> Settings[] = {
      {"__oclc_daz_opt", "daz_opt" + Switch(Options.FlushDenormals)},
      {"__oclc_finite_only_opt", "finite_only" + Switch(Options.FiniteOnly)},
      {"__oclc_unsafe_math_opt", "unsafe_math" + Switch(Options.UnsafeMath)},
      {"__oclc_correctly_rounded_sqrt32",
       "correctly_rounded_sqrt" + Switch(Options.CorrectlyRoundedSqrt)},
      {"__oclc_wavefrontsize", "wavefrontsize64" + Switch(Wave64)},
      {"__oclc_ISA_version",
       "isa_version_" + Machine.getTargetCPU().drop_front(3).str()},
      {"__oclc_ABI_version",
       "abi_version_" +
           std::to_string(Version ? Version->getZExtValue() : 500)}};

  for (const auto &Setting : Settings)
    if (any_of(M.globals(), [&](const GlobalVariable &Variable) {
          return Variable.isDeclaration() &&
                 Variable.getName().starts_with(Setting.first);
        }))
      if (Error E =
              linkLibrary(M, Machine, Options.Folder, "oclc_" + Setting.second))
        return E;
  return Error::success();
}

static Error linkDeviceLibraries(Module &M, const TargetMachine &Machine,
                                 const DeviceLibraryOptions &Options) {
  // The back end lowers printf to a call that does not exist yet.
  Function *Printf = M.getFunction("printf");
  bool UsesPrintf = Printf && Printf->isDeclaration() && !Printf->use_empty();
  if (UsesPrintf) {
    IRBuilder<> B(M.getContext());
    M.getOrInsertFunction(PrintfAllocator, B.getPtrTy(1), B.getInt32Ty());
  }

  // The pack has gpucc's additions too.
  if (any_of(M.functions(), isUndefined))
    if (Error E = linkLibraryFile(
            M, Machine,
            installedPath(
                Twine("share/gpucc/devicelib/") +
                (Options.IsDefault ? "rocm.pack" : "opencl-amdgpu.bc"))))
      return E;
  // Each may call into those after it.
  for (StringRef Library : {"opencl", "ocml", "ockl"})
    if (!Options.IsDefault && any_of(M.functions(), isUndefined))
      if (Error E = linkLibrary(M, Machine, Options.Folder, Library))
        return E;
  if (UsesPrintf)
    appendToCompilerUsed(M, M.getFunction(PrintfAllocator));
  return linkSettings(M, Machine, Options);
}

PreservedAnalyses LinkDeviceLibrariesPass::run(Module &M,
                                               ModuleAnalysisManager &) {
  if (Error E = linkDeviceLibraries(M, On.Machine, *On.Libraries))
    On.Diags.error(std::move(E));
  return PreservedAnalyses::none();
}

/// gpucc's own library, which calls ROCm's.
PreservedAnalyses LinkHIPLibraryPass::run(Module &M, ModuleAnalysisManager &) {
  if (any_of(M.functions(), isUndefined))
    if (Error E = linkLibraryFile(M, On.Machine, hip::libraryFor(M)))
      On.Diags.error(std::move(E));
  return PreservedAnalyses::none();
}

} // namespace gpucc::amdgpu
