// Has Clang's driver turn the flags into a front-end invocation.
//
// Clang is asked for the bitcode of one side of one source, or for a link. Its
// jobs are never run: only the arguments of the first are used.

#include "Database.h"
#include "Printer.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Installation.h"
#include "clang/Basic/MacroBuilder.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Job.h"
#include "clang/Driver/Options.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;
namespace flag = clang::driver::options;

namespace gpucc {

bool Invocation::endsInFrontEnd() const {
  return Clang->getFrontendOpts().ProgramAction != frontend::EmitBC;
}

static IntrusiveRefCntPtr<TargetInfo>
targetInfoOf(const CompilerInvocation &Clang) {
  DiagnosticsEngine Unheard(new DiagnosticIDs, new DiagnosticOptions,
                            new IgnoringDiagConsumer);
  return TargetInfo::CreateTargetInfo(
      Unheard, std::make_shared<TargetOptions>(Clang.getTargetOpts()));
}

std::string Invocation::dataLayout() const {
  IntrusiveRefCntPtr<TargetInfo> Info = targetInfoOf(*Clang);
  return Info ? Info->getDataLayoutString() : "";
}

std::string Invocation::targetMacros() const {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  MacroBuilder Builder(OS);
  if (IntrusiveRefCntPtr<TargetInfo> Info = targetInfoOf(*Clang))
    Info->getTargetDefines(Clang->getLangOpts(), Builder);
  return Text;
}

static void add(Flags &Arguments, std::initializer_list<std::string> More) {
  llvm::append_range(Arguments, More);
}

/// With -fgpu-rdc, this keeps the static symbols of two files apart. Clang's
/// own depends on the folder.
static std::string identityOf(const Job &J, const Input &In) {
  std::string Identity =
      In.Path + '\0' + J.Output + '\0' + In.Contents->getBuffer().str();
  return llvm::utohexstr(llvm::xxh3_64bits(Identity));
}

static void addHIPHeaders(const Job &J, const Input &In, Flags &Arguments) {
  const Options &Opts = J.Opts;
  if (Opts.NoGPUHeaders)
    return add(Arguments, {"-nogpuinc"});

  for (StringRef Macro : TargetID::platformOf(Opts.OffloadTargets))
    add(Arguments, {"-D" + Macro.str()});
  // Clang 19 is the first to refuse what ROCm's libraries are full of.
  add(Arguments, {"-Wno-missing-template-arg-list-after-template-kw"});
  if (!Opts.ROCmPath.empty())
    return add(Arguments, {"--rocm-path=" + Opts.ROCmPath, "-idirafter",
                           Opts.ROCmPath + "/include"});
  // With -I, ours come before those of a ROCm that a Makefile names.
  std::string Headers = installedPath("share/gpucc/include");
  add(Arguments, {"-nogpuinc", "-I" + Headers, "--system-header-prefix=hip/"});
  if (J.usesOwnHeaders(In))
    add(Arguments, {"-isystem", toolchainPath("clang/include/cuda_wrappers"),
                    "-include", Headers + "/gpucc/hip_prelude.h"});
}

Flags Job::hipFlags(const Input &In, Flags Device, StringRef Side) const {
  // Each pass sees the flags of the others, and of the linker.
  Flags Arguments = std::move(Device);
  add(Arguments, {"-Qunused-arguments"});
  if (In.isHIP())
    add(Arguments, {Side.str(), "--no-gpu-bundle-output", "-fuse-cuid=none"});
  // Clang's driver would drop the flag for a host's pass.
  if (In.isHIP() && Opts.RelocatableDeviceCode)
    add(Arguments, {"-Xclang", "-cuid=" + identityOf(*this, In)});
  addHIPHeaders(*this, In, Arguments);
  return Arguments;
}

static Flags driverArguments(const Job &J, const Input &In) {
  Flags Arguments = {"-nogpulib"};
  llvm::append_range(Arguments, J.To->clangFlags(J, In));
  llvm::append_range(Arguments, J.Opts.ClangFlags);
  llvm::append_range(Arguments, J.To->lastClangFlags(J, In));
  if (J.Opts.Goal != Stage::FrontEnd)
    add(Arguments, {"-c", "-emit-llvm"});
  // Clang names a dependency file, and its target, after the output.
  if (!J.Output.empty())
    add(Arguments, {"-o", J.Output});
  bool IsSource = In.Kind == InputKind::Source;
  add(Arguments, {"-x", IsSource || In.isHIP() ? In.Language : "cl", "--",
                  IsSource ? In.Path : "-"});
  return Arguments;
}

static void readMathFlags(const Input &In, const llvm::opt::ArgList &Flags,
                          CodeSettings &S) {
  bool Relaxed = Flags.hasArgNoClaim(flag::OPT_cl_fast_relaxed_math) ||
                 Flags.hasFlagNoClaim(flag::OPT_ffast_math,
                                      flag::OPT_fno_fast_math, false);
  S.FiniteOnly = Relaxed || Flags.hasArgNoClaim(flag::OPT_cl_finite_math_only,
                                                flag::OPT_ffinite_math_only);
  S.UnsafeMath =
      Relaxed || Flags.hasArgNoClaim(flag::OPT_cl_unsafe_math_optimizations,
                                     flag::OPT_funsafe_math_optimizations);
  if (In.isHIP()) {
    S.FlushDenormals =
        Flags.hasFlagNoClaim(flag::OPT_fgpu_flush_denormals_to_zero,
                             flag::OPT_fno_gpu_flush_denormals_to_zero, false);
    S.CorrectlyRoundedDivideSqrt = Flags.hasFlagNoClaim(
        flag::OPT_fhip_fp32_correctly_rounded_divide_sqrt,
        flag::OPT_fno_hip_fp32_correctly_rounded_divide_sqrt, true);
  } else {
    S.FlushDenormals = Flags.hasArgNoClaim(flag::OPT_cl_denorms_are_zero);
    S.CorrectlyRoundedDivideSqrt =
        Flags.hasArgNoClaim(flag::OPT_cl_fp32_correctly_rounded_divide_sqrt);
  }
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

/// The profile decides what is accepted, so tools that track what a compile has
/// read must see it. ccache learns that from the output of -E.
static void dependOnProfile(const Options &Opts, CompilerInvocation &Clang) {
  if (Clang.getFrontendOpts().ProgramAction !=
          frontend::PrintPreprocessedInput ||
      !Clang.getPreprocessorOutputOpts().ShowLineMarkers) {
    Clang.getDependencyOutputOpts().ExtraDeps.emplace_back(Opts.ProfilePath,
                                                           EDK_DepFileEntry);
    return;
  }
  PreprocessorOptions &Preprocessor = Clang.getPreprocessorOpts();
  Preprocessor.addRemappedFile(Opts.ProfilePath, Opts.ProfileStamp.get());
  Preprocessor.RetainRemappedFileBuffers = true;
  Preprocessor.Includes.push_back(Opts.ProfilePath);
}

/// Returns false after printing an error.
static bool withCompilation(
    ArrayRef<std::string> Arguments,
    llvm::function_ref<bool(const driver::Compilation &, DiagnosticsEngine &)>
        Use) {
  std::string Resources = toolchainPath("clang");
  SmallVector<const char *> Pointers = {"clang", "--no-default-config",
                                        "-resource-dir", Resources.c_str()};
  for (const std::string &Argument : Arguments)
    Pointers.push_back(Argument.c_str());

  IntrusiveRefCntPtr<DiagnosticOptions> Style =
      CreateAndPopulateDiagOpts(Pointers);
  Printer Out(*Style);
  Out.setPrefix("gpucc");
  DiagnosticsEngine Diags(new DiagnosticIDs, Style, &Out,
                          /*ShouldOwnClient=*/false);
  ProcessWarningOptions(Diags, *Style, /*ReportDiags=*/false);

  driver::Driver Driver("gpucc", llvm::sys::getDefaultTargetTriple(), Diags);
  Driver.setCheckInputsExist(false);
  std::unique_ptr<driver::Compilation> Plan(Driver.BuildCompilation(Pointers));
  return Plan && !Plan->containsError() && !Diags.hasErrorOccurred() &&
         Use(*Plan, Diags);
}

/// Hands the first job of Clang's plan to \p Use.
static bool
withPlan(ArrayRef<std::string> Arguments,
         llvm::function_ref<bool(const driver::Compilation &,
                                 const driver::Command &, DiagnosticsEngine &)>
             Use) {
  return withCompilation(Arguments, [&](auto &Plan, auto &Diags) {
    if (Plan.getJobs().empty())
      return succeeded(
          llvm::createStringError("these flags leave nothing to compile"));
    return Use(Plan, *Plan.getJobs().begin(), Diags);
  });
}

bool answerQuestion(const Options &Opts) {
  llvm::InitializeNativeTarget();
  Flags Arguments = {"--driver-mode=g++", "--target=" + Opts.HostTriple};
  llvm::append_range(Arguments, Opts.ClangFlags);
  return withCompilation(Arguments, [](auto &, auto &) { return true; });
}

std::optional<Flags> planLink(ArrayRef<std::string> Arguments) {
  Flags Command;
  if (!withPlan(Arguments, [&](auto &, const driver::Command &Link, auto &) {
        Command = {Link.getExecutable()};
        llvm::append_range(Command, Link.getArguments());
        return true;
      }))
    return std::nullopt;
  return Command;
}

std::optional<Invocation> Invocation::create(const Job &J, const Input &In) {
  Invocation Result = {std::make_shared<CompilerInvocation>()};
  auto Read = [&](const driver::Compilation &Plan, const driver::Command &First,
                  DiagnosticsEngine &Diags) {
    ArrayRef<const char *> FrontEnd = First.getArguments();
    if (StringRef(FrontEnd[0]) != "-cc1")
      return succeeded(
          llvm::createStringError("these flags leave nothing to compile"));
    Result.Arguments.assign(FrontEnd.begin(), FrontEnd.end());
    if (!CompilerInvocation::CreateFromArgs(*Result.Clang,
                                            FrontEnd.drop_front(), Diags))
      return false;
    if (In.isHIP() && Result.Clang->getLangOpts().OpenCL)
      return succeeded(llvm::createStringError(
          "'" + In.Path +
          "' is HIP, and these flags choose OpenCL; to compile "
          "it as OpenCL, pass -x cl or -x clcpp"));
    Result.Clang->getHeaderSearchOpts().Verbose = J.Opts.Verbose;
    if (!J.Opts.ProfilePath.empty())
      dependOnProfile(J.Opts, *Result.Clang);
    J.To->adjust(J, Result.Clang->getCodeGenOpts());
    Result.Settings = settingsOf(*Result.Clang);
    readMathFlags(In, Plan.getArgs(), Result.Settings);
    return true;
  };
  Flags Arguments = driverArguments(J, In);
  if (J.Opts.DatabasePath.empty() || In.Kind != InputKind::Source)
    return withPlan(Arguments, Read) ? std::optional(Result) : std::nullopt;

  // Clang's driver writes this at once, before the headers are known.
  std::optional<ScratchFile> Entry = reported(ScratchFile::create("json", ""));
  if (!Entry)
    return std::nullopt;
  Arguments.insert(Arguments.begin(), {"-MJ", Entry->path()});
  if (!withPlan(Arguments, Read))
    return std::nullopt;
  auto Written = reported(readFile(Entry->path()));
  if (!Written ||
      !succeeded(databaseEntry((*Written)->getBuffer(), J, *Result.Clang)
                     .moveInto(Result.DatabaseEntry)))
    return std::nullopt;
  return Result;
}

} // namespace gpucc
