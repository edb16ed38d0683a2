// Has Clang's driver turn the flags into a front-end invocation.
//
// Clang is always asked for the bitcode of one device-side source. Its jobs
// are never run: only the arguments of the first are used.

#include "Job.h"
#include "gpucc/Config.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Job.h"
#include "clang/Driver/Options.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace clang;
namespace flag = clang::driver::options;

namespace gpucc {

bool Invocation::endsInFrontEnd() const {
  return Clang->getFrontendOpts().ProgramAction != frontend::EmitBC;
}

std::string dataLayoutOf(const Invocation &How) {
  DiagnosticsEngine Unheard(new DiagnosticIDs, new DiagnosticOptions,
                            new IgnoringDiagConsumer);
  IntrusiveRefCntPtr<TargetInfo> Info = TargetInfo::CreateTargetInfo(
      Unheard, std::make_shared<TargetOptions>(How.Clang->getTargetOpts()));
  return Info ? Info->getDataLayoutString() : "";
}

static std::vector<std::string> driverArguments(const Job &J, const Input &In) {
  std::vector<std::string> Arguments = {"clang", "--no-default-config",
                                        "-nogpulib", "-resource-dir",
                                        config::ClangResources};
  auto Add = [&](std::initializer_list<std::string> More) {
    llvm::append_range(Arguments, More);
  };
  if (In.isHIP()) {
    // The default would name the packager of LLVM, and find no system headers.
    llvm::Triple Host(llvm::sys::getProcessTriple());
    Host.setVendor(llvm::Triple::UnknownVendor);
    // The device takes its type sizes from the host. Clang's front end has HIP
    // for spirv32, though its driver does not offer it.
    if (J.To.Arch == Architecture::SPIRV32) {
      Host = Host.get32BitArchVariant();
      Add({"-Xclang", "-triple", "-Xclang", "spirv32"});
    }
    Add({"--target=" + Host.str(), "--cuda-device-only", "-nogpuinc",
         "--no-gpu-bundle-output", "-fuse-cuid=none",
         J.To.isAMDGPU() ? "--offload-arch=" + J.To.Processor
                         : "--offload=spirv64"});
  } else {
    Add({"--target=" + J.To.triple().str()});
    if (J.To.isAMDGPU())
      Add({"-mcpu=" + J.To.Processor});
  }
  llvm::append_range(Arguments, J.Opts.ClangFlags);
  if (J.Opts.Goal != Stage::FrontEnd)
    Add({"-c", "-emit-llvm"});
  // Clang names a dependency file, and its target, after the output.
  if (!J.Output.empty())
    Add({"-o", J.Output});
  bool IsSource = In.Kind == InputKind::Source;
  Add({"-x", IsSource ? In.Language : "cl", "--", IsSource ? In.Path : "-"});
  return Arguments;
}

static amdgpu::DeviceLibraryOptions
libraryOptions(const Job &J, const Input &In, const llvm::opt::ArgList &Flags) {
  amdgpu::DeviceLibraryOptions Options;
  Options.Folder = J.Opts.DeviceLibraryFolder.empty()
                       ? config::DeviceLibraries
                       : J.Opts.DeviceLibraryFolder;
  bool Relaxed = Flags.hasArgNoClaim(flag::OPT_cl_fast_relaxed_math) ||
                 Flags.hasFlagNoClaim(flag::OPT_ffast_math,
                                      flag::OPT_fno_fast_math, false);
  Options.FiniteOnly =
      Relaxed || Flags.hasArgNoClaim(flag::OPT_cl_finite_math_only,
                                     flag::OPT_ffinite_math_only);
  Options.UnsafeMath =
      Relaxed || Flags.hasArgNoClaim(flag::OPT_cl_unsafe_math_optimizations,
                                     flag::OPT_funsafe_math_optimizations);
  if (In.isHIP()) {
    Options.FlushDenormals =
        Flags.hasFlagNoClaim(flag::OPT_fgpu_flush_denormals_to_zero,
                             flag::OPT_fno_gpu_flush_denormals_to_zero, false);
    Options.CorrectlyRoundedSqrt = Flags.hasFlagNoClaim(
        flag::OPT_fhip_fp32_correctly_rounded_divide_sqrt,
        flag::OPT_fno_hip_fp32_correctly_rounded_divide_sqrt, true);
    return Options;
  }
  // OpenCL flushes by default where denormals would slow the processor down.
  unsigned Fast = llvm::AMDGPU::FEATURE_FAST_FMA_F32 |
                  llvm::AMDGPU::FEATURE_FAST_DENORMAL_F32;
  unsigned Has = llvm::AMDGPU::getArchAttrAMDGCN(llvm::AMDGPU::parseArchAMDGCN(
      StringRef(J.To.Processor).split(':').first));
  Options.FlushDenormals = Flags.hasArgNoClaim(flag::OPT_cl_denorms_are_zero) ||
                           (Has & Fast) != Fast;
  Options.CorrectlyRoundedSqrt =
      Flags.hasArgNoClaim(flag::OPT_cl_fp32_correctly_rounded_divide_sqrt);
  return Options;
}

static CodeSettings settingsOf(const CompilerInvocation &Clang) {
  const CodeGenOptions &Code = Clang.getCodeGenOpts();
  const LangOptions &Language = Clang.getLangOpts();
  CodeSettings S;
  S.SpeedLevel = Code.OptimizationLevel;
  S.SizeLevel = Code.OptimizeSize;
  S.RunOptimizer = !Code.DisableLLVMPasses;
  S.UnrollLoops = Code.UnrollLoops;
  S.VectorizeLoops = Code.VectorizeLoop;
  S.VectorizeSLP = Code.VectorizeSLP;
  S.PassPlugins = Code.PassPlugins;
  S.PassedRemarks = Code.OptimizationRemark.Regex;
  S.MissedRemarks = Code.OptimizationRemarkMissed.Regex;
  S.AnalysisRemarks = Code.OptimizationRemarkAnalysis.Regex;

  S.Processor = Clang.getTargetOpts().CPU;
  S.Features = Clang.getTargetOpts().FeaturesAsWritten;
  LangOptions::FPModeKind Contract = Language.getDefaultFPContractMode();
  S.Machine.AllowFPOpFusion = Contract == LangOptions::FPM_Fast
                                  ? llvm::FPOpFusion::Fast
                                  : llvm::FPOpFusion::Standard;
  S.Machine.NoInfsFPMath = Language.NoHonorInfs;
  S.Machine.NoNaNsFPMath = Language.NoHonorNaNs;
  S.Machine.ApproxFuncFPMath = Language.ApproxFunc;
  S.Machine.UnsafeFPMath = Language.UnsafeFPMath;
  S.Machine.FunctionSections = Code.FunctionSections;
  S.Machine.DataSections = Code.DataSections;
  S.Machine.UseInitArray = true;
  S.Machine.MCOptions.AsmVerbose = true;
  S.Machine.MCOptions.MCUseDwarfDirectory =
      llvm::MCTargetOptions::EnableDwarfDirectory;
  return S;
}

static void adjustForSPIRV(const Job &J, CompilerInvocation &Clang) {
  CodeGenOptions &Code = Clang.getCodeGenOpts();
  // SPIR-V has no trap for a function that falls off its end.
  if (J.writesSPIRV())
    Code.StrictReturn = false;
  // Only lines reach the output, and Clang drops even those for HIP.
  if (J.Opts.DebugInfo && (J.writesSPIRV() || !Code.hasReducedDebugInfo()))
    Code.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
}

std::optional<Invocation> createInvocation(const Job &J, const Input &In) {
  std::vector<std::string> Arguments = driverArguments(J, In);
  SmallVector<const char *> Pointers;
  for (const std::string &Argument : Arguments)
    Pointers.push_back(Argument.c_str());

  IntrusiveRefCntPtr<DiagnosticOptions> Style =
      CreateAndPopulateDiagOpts(Pointers);
  TextDiagnosticPrinter Printer(llvm::errs(), Style.get());
  Printer.setPrefix("gpucc");
  DiagnosticsEngine Diags(new DiagnosticIDs, Style, &Printer,
                          /*ShouldOwnClient=*/false);
  ProcessWarningOptions(Diags, *Style, /*ReportDiags=*/false);

  driver::Driver Driver("gpucc", llvm::sys::getDefaultTargetTriple(), Diags);
  Driver.setCheckInputsExist(false);
  std::unique_ptr<driver::Compilation> Plan(Driver.BuildCompilation(Pointers));
  if (!Plan || Plan->containsError() || Diags.hasErrorOccurred())
    return std::nullopt;
  if (Plan->getJobs().empty() ||
      StringRef(Plan->getJobs().begin()->getArguments()[0]) != "-cc1") {
    succeeded(llvm::createStringError("these flags leave nothing to compile"));
    return std::nullopt;
  }

  Invocation Result;
  ArrayRef<const char *> FrontEnd = Plan->getJobs().begin()->getArguments();
  Result.Arguments.assign(FrontEnd.begin(), FrontEnd.end());
  Result.Clang = std::make_shared<CompilerInvocation>();
  if (!CompilerInvocation::CreateFromArgs(*Result.Clang, FrontEnd.drop_front(),
                                          Diags))
    return std::nullopt;
  Result.Clang->getHeaderSearchOpts().Verbose = J.Opts.Verbose;
  if (!J.To.isAMDGPU())
    adjustForSPIRV(J, *Result.Clang);
  Result.Settings = settingsOf(*Result.Clang);
  Result.Settings.DeviceLibraries = libraryOptions(J, In, Plan->getArgs());
  return Result;
}

} // namespace gpucc
