// Parses the command line with Clang's own table, so that a flag has the same
// shape here as there, and takes out the flags that gpucc acts on.

#include "gpucc/Driver/Options.h"
#include "gpucc/Config.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Installation.h"
#include "gpucc/Support/Text.h"
#include "gpucc/Support/Transcript.h"
#include "clang/Driver/Options.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
namespace flag = clang::driver::options;

namespace gpucc {

namespace {

class Parser {
public:
  Expected<Options> parse(ArrayRef<std::string> Arguments);

private:
  /// Each returns true if it has dealt with the flag.
  bool takeOwn(StringRef Spelling);
  bool takeShared(const opt::Arg &A);
  void observe(const opt::Arg &A);
  std::vector<std::string> takeThreads(ArrayRef<std::string> Arguments);
  Error readProfile();
  void fail(const Twine &Message) {
    Errors = joinErrors(std::move(Errors), createStringError(Message));
  }

  Options Opts;
  std::string Language, TripleName, SaveTemps;
  /// The kind of OpenCL that -cl-std names, as -x would.
  std::string StandardsLanguage;
  std::vector<std::string> Processors;
  bool HasOptimizationLevel = false;
  Error Errors = Error::success();
};

/// Sees each response file, however deeply it is nested.
struct ResponseFiles final : vfs::ProxyFileSystem {
  ResponseFiles() : ProxyFileSystem(vfs::getRealFileSystem()) {}
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    // No output has been claimed yet.
    consumeError(protectInput(Path.str()));
    return ProxyFileSystem::openFileForRead(Path);
  }
};

} // namespace

Error Parser::readProfile() {
  Expected<ProfileFile> File = readProfileFile(Opts.ProfilePath);
  if (!File)
    return File.takeError();
  Opts.ProfilePath = File->Path;
  Opts.ProfileStamp = MemoryBuffer::getMemBufferCopy(
      "#ident \"device profile " + utohexstr(File->Hash) + "\"\n");
  Opts.Environment.narrowTo(std::move(File->Profiles));
  return Error::success();
}

bool Parser::takeOwn(StringRef Spelling) {
  auto [Name, Value] = Spelling.split('=');
  if (Name == "--abi") {
    if (std::optional<ABIMode> Mode = fromName<ABIMode>(Value))
      Opts.ABI = *Mode;
    else
      fail("unknown ABI mode in '" + Spelling +
           "'; choose safe, clang or fast");
  } else if (Name == "--target-env") {
    Opts.NamesEnvironment = true;
    if (const spirv::Environment *Named = spirv::findEnvironment(Value))
      Opts.Environment.setBase(*Named);
    else
      fail("unknown target environment in '" + Spelling + "'; choose one of " +
           join(map_range(spirv::environments(),
                          [](const auto &E) { return E.Name; }),
                ", "));
  } else if (Name == "--spirv-ext" || Name == "--spirv-capability") {
    Opts.NamesEnvironment = true;
    if (Error E = Name == "--spirv-ext"
                      ? Opts.Environment.switchExtensions(Value)
                      : Opts.Environment.switchCapabilities(Value))
      fail("in " + Name + ", " + toString(std::move(E)));
  } else if (Name == "--device-profile") {
    Opts.NamesEnvironment = true;
    Opts.ProfilePath = Value;
    if (Error E = readProfile())
      fail(toString(std::move(E)));
  } else if (Name == "--amdgpu-target") {
    append_range(Processors,
                 map_range(split(Value, ','), std::mem_fn(&StringRef::str)));
  } else if (Name == "--warp-size") {
    if (Value.getAsInteger(10, Opts.WarpSize) ||
        !is_contained({8U, 16U, 32U}, Opts.WarpSize))
      fail("unknown width in '" + Spelling + "'; choose 8, 16 or 32");
  } else if (Spelling == "--genco") {
    Opts.Bundle = Opts.DeviceOnly = true;
  } else if (Spelling == "-h") {
    Opts.Help = true;
  } else {
    return Opts.Vulkan.take(Spelling);
  }
  return true;
}

bool Parser::takeShared(const opt::Arg &A) {
  switch (A.getOption().getUnaliasedOption().getID()) {
  case flag::OPT_INPUT:
  case flag::OPT__DASH_DASH:
    for (const char *Path : A.getValues())
      Opts.Inputs.push_back({Path, Language});
    return true;
  case flag::OPT_x:
    Language = StringRef(A.getValue()) == "none" ? "" : A.getValue();
    return true;
  case flag::OPT_o:
    Opts.Output = A.getValue();
    if (Opts.Output.empty())
      fail("the output's name is empty");
    return true;
  case flag::OPT_cl_ext_EQ:
    // Clang's driver would drop it beside -cl-std.
    for (const char *Switch : A.getValues())
      append_range(Opts.ClangFlags,
                   std::vector<std::string>{"-Xclang",
                                            std::string("-cl-ext=") + Switch});
    return true;
  case flag::OPT_cl_denorms_are_zero:
    // Clang has no use for it with SPIR-V, but the interface does.
    append_range(Opts.ClangFlags,
                 std::vector<std::string>{"--start-no-unused-arguments",
                                          "-cl-denorms-are-zero",
                                          "--end-no-unused-arguments"});
    return true;
  case flag::OPT_MJ:
    Opts.DatabasePath = A.getValue();
    Opts.NamingFlag = A.getSpelling();
    return true;
  case flag::OPT_S:
    Opts.Goal = std::min(Opts.Goal, Stage::Assembly);
    return true;
  case flag::OPT_c:
    Opts.Goal = std::min(Opts.Goal, Stage::Object);
    return true;
  case flag::OPT_emit_llvm:
    return Opts.EmitLLVM = true;
  case flag::OPT_target:
    if (Triple(Triple::normalize(A.getValue())).isOSLinux() &&
        !TargetID::ofTriple(A.getValue())) {
      Opts.HostTriple = Triple::normalize(A.getValue());
      return Opts.NamesHost = true;
    }
    TripleName = A.getValue();
    return true;
  case flag::OPT_offload_EQ:
    if (A.getNumValues() == 1)
      TripleName = A.getValue();
    else
      fail("--offload= takes one target");
    return true;
  case flag::OPT_mcpu_EQ:
    Processors = {A.getValue()};
    return true;
  case flag::OPT_offload_arch_EQ:
    for (StringRef Processor : split(A.getValue(), ','))
      Processors.push_back(Processor.str());
    return true;
  case flag::OPT_no_offload_arch_EQ:
    for (StringRef Processor : split(A.getValue(), ','))
      erase_if(Processors, [&](StringRef Named) {
        return Processor == "all" || Named == Processor;
      });
    return true;
  case flag::OPT_nogpulib:
    Opts.LinkDeviceLibraries = false;
    return true;
  case flag::OPT_rocm_device_lib_path_EQ:
    Opts.DeviceLibraryFolder = A.getValue();
    return true;
  case flag::OPT_nogpuinc:
    return Opts.NoGPUHeaders = true;
  case flag::OPT_rocm_path_EQ:
  case flag::OPT_hip_path_EQ:
    Opts.ROCmPath = A.getValue();
    if (sys::fs::equivalent(Opts.ROCmPath, installedPath(ROCmFolder)))
      Opts.ROCmPath.clear();
    return true;
  case flag::OPT_offload_device_only:
  case flag::OPT_offload_host_only:
  case flag::OPT_offload_host_device:
    Opts.DeviceOnly = A.getOption().matches(flag::OPT_offload_device_only);
    Opts.HostOnly = A.getOption().matches(flag::OPT_offload_host_only);
    return true;
  case flag::OPT_gpu_bundle_output:
  case flag::OPT_no_gpu_bundle_output:
    Opts.Bundle = A.getOption().matches(flag::OPT_gpu_bundle_output);
    return true;
  case flag::OPT_emit_static_lib:
    return Opts.StaticLibrary = true;
  case flag::OPT_hip_link:
    return true;
  case flag::OPT_no_hip_rt:
    Opts.LinkRuntime = false;
    return true;
  case flag::OPT_fuse_ld_EQ:
  case flag::OPT_ld_path_EQ:
    Opts.NamesLinker = StringRef(A.getValue()) != "lld";
    return !Opts.NamesLinker;
  case flag::OPT_l:
    Opts.LinkerInputs.push_back(
        {Opts.Inputs.size(), {std::string("-l") + A.getValue()}});
    return true;
  case flag::OPT_help:
  case flag::OPT__help_hidden:
    return Opts.Help = true;
  case flag::OPT__version:
    return Opts.Version = true;
  case flag::OPT_v:
    return Opts.Verbose = true;
  case flag::OPT__HASH_HASH_HASH:
    return Opts.DryRun = true;
  case flag::OPT_save_temps_EQ:
    SaveTemps = A.getValue();
    return true;
  case flag::OPT_mllvm:
    Opts.LLVMFlags.emplace_back(A.getValue());
    return true;
  case flag::OPT_Wl_COMMA:
  case flag::OPT_Xlinker:
    for (const char *Value : A.getValues()) {
      Opts.LinkerFlags.emplace_back(Value);
      Opts.LinkerInputs.push_back({Opts.Inputs.size(), {"-Xlinker", Value}});
    }
    return true;
  default:
    return false;
  }
}

/// Notes the flags that matter to gpucc and still go to Clang.
void Parser::observe(const opt::Arg &A) {
  auto Is = [&](auto... Flags) {
    return (A.getOption().matches(Flags) || ...);
  };
  if (Is(flag::OPT_E, flag::OPT_M, flag::OPT_MM, flag::OPT_fsyntax_only))
    Opts.Goal = Stage::FrontEnd;
  Opts.WritesNoOutput |= Is(flag::OPT_M, flag::OPT_MM, flag::OPT_fsyntax_only);
  if (Is(flag::OPT_MF, flag::OPT__serialize_diags))
    Opts.NamingFlag = A.getSpelling();
  if (StringRef Name = A.getNumValues() ? A.getValue() : "";
      Is(flag::OPT_cl_std_EQ, flag::OPT_std_EQ))
    StandardsLanguage = Name.starts_with_insensitive("clc++") ? "clcpp"
                        : Name.starts_with_insensitive("cl")  ? "cl"
                                                              : "";
  Opts.HasQuestion |= Is(flag::OPT_dumpversion, flag::OPT_dumpmachine) ||
                      A.getSpelling().ltrim('-').starts_with("print-");
  if (Is(flag::OPT_L))
    Opts.LibraryFolders.emplace_back(A.getValue());
  if (Is(flag::OPT_fgpu_rdc, flag::OPT_fno_gpu_rdc))
    Opts.RelocatableDeviceCode = Is(flag::OPT_fgpu_rdc);
  if (Is(flag::OPT_g_Group))
    Opts.DebugInfo = !Is(flag::OPT_g0, flag::OPT_ggdb0);
  HasOptimizationLevel |= Is(flag::OPT_O_Group, flag::OPT_cl_opt_disable);
}

/// If the last flag lacks its value, \p Missing is its position.
static opt::InputArgList parseAsClang(ArrayRef<std::string> Arguments,
                                      unsigned &Missing) {
  SmallVector<const char *> Pointers;
  for (const std::string &Argument : Arguments)
    Pointers.push_back(Argument.c_str());
  unsigned Count = 0;
  opt::InputArgList List = clang::driver::getDriverOptTable().ParseArgs(
      Pointers, Missing, Count, opt::Visibility(flag::ClangOption));
  if (!Count)
    Missing = Arguments.size();
  return List;
}

/// Clang has no -j, so it is taken out first, with its value.
std::vector<std::string> Parser::takeThreads(ArrayRef<std::string> Arguments) {
  unsigned Missing = 0;
  BitVector IsValue(Arguments.size(), true);
  for (const opt::Arg *A : parseAsClang(Arguments, Missing))
    IsValue.reset(A->getIndex());
  std::vector<std::string> Rest;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    StringRef Count = Arguments[I];
    if (IsValue[I] || (!Count.consume_front("-j") &&
                       !Count.consume_front("-parallel-jobs="))) {
      Rest.push_back(Arguments[I]);
      continue;
    }
    if (Count.empty() && I + 1 < Arguments.size() &&
        all_of(Arguments[I + 1], isDigit))
      Count = Arguments[++I];
    Opts.Threads = 0;
    if (!Count.empty() &&
        (Count.getAsInteger(10, Opts.Threads) || !Opts.Threads))
      fail("-j takes a number of threads, which '" + Count + "' is not");
  }
  return Rest;
}

static bool checksAccesses(const opt::ArgList &List) {
  bool IsOn = false;
  for (const opt::Arg *A : List) {
    std::string Whole = A->getAsString(List);
    auto [Name, Kinds] =
        StringRef(A->getOption().matches(flag::OPT_Xarch_device)
                      ? A->getValue()
                      : Whole.c_str())
            .split('=');
    if (is_contained({"-fsanitize", "-fno-sanitize"}, Name) &&
        any_of(split(Kinds, ','), [](StringRef Kind) {
          return Kind == "address" || Kind == "all";
        }))
      IsOn = Name == "-fsanitize";
  }
  return IsOn && List.hasFlagNoClaim(flag::OPT_fgpu_sanitize,
                                     flag::OPT_fno_gpu_sanitize, true);
}

static bool wantsColor(const opt::ArgList &List) {
  const opt::Arg *Last = List.getLastArgNoClaim(
      flag::OPT_fcolor_diagnostics, flag::OPT_fno_color_diagnostics,
      flag::OPT_fdiagnostics_color_EQ);
  if (!Last || Last->containsValue("auto"))
    return errs().has_colors();
  return Last->getOption().matches(flag::OPT_fcolor_diagnostics) ||
         Last->containsValue("always");
}

Expected<Options> Parser::parse(ArrayRef<std::string> Given) {
  // The default would name the packager of LLVM, and find no system headers.
  Triple Host(sys::getProcessTriple());
  Host.setVendor(Triple::UnknownVendor);
  Opts.HostTriple = Host.str();

  std::vector<std::string> Rest = takeThreads(Given);
  ArrayRef Arguments(Rest);
  unsigned Missing = 0;
  opt::InputArgList List = parseAsClang(Arguments, Missing);
  if (&messages() == &errs())
    colorPlainErrors(wantsColor(List));
  if (Missing < Arguments.size())
    fail("'" + Arguments[Missing] + "' needs a value");

  for (auto It = List.begin(); It != List.end(); ++It) {
    const opt::Arg &A = **It;
    if (takeOwn(Arguments[A.getIndex()]) || takeShared(A))
      continue;
    observe(A);
    size_t End = std::next(It) == List.end() ? Arguments.size()
                                             : (*std::next(It))->getIndex();
    append_range(Opts.ClangFlags,
                 Arguments.slice(A.getIndex(), End - A.getIndex()));
  }

  for (InputName &In : Opts.Inputs)
    if (In.Language.empty() &&
        is_contained({".c", ".cc", ".cpp", ".cxx"},
                     StringRef(sys::path::extension(In.Path).lower())))
      In.Language = StandardsLanguage;
  Errors = joinErrors(std::move(Errors),
                      TargetID::parse(TripleName, Processors, Opts)
                          .moveInto(Opts.OffloadTargets));
  if (!Opts.OffloadTargets.empty())
    Opts.ExplicitTarget = Opts.OffloadTargets.front();
  if (Error E = Opts.Vulkan.check(Opts.Environment))
    fail(toString(std::move(E)));
  // A report has the line.
  Opts.ChecksAccesses = checksAccesses(List);
  Opts.DebugInfo |= Opts.ChecksAccesses;
  if (!HasOptimizationLevel)
    Opts.ClangFlags.emplace_back("-O2");
  if (!SaveTemps.empty())
    Opts.TemporariesFolder =
        SaveTemps == "obj" ? sys::path::parent_path(Opts.Output).str() : "";
  if (Errors)
    return std::move(Errors);
  return std::move(Opts);
}

Expected<Options> parseOptions(ArrayRef<std::string> Arguments) {
  return Parser().parse(Arguments);
}

Expected<std::vector<std::string>>
expandResponseFiles(ArrayRef<const char *> Arguments) {
  BumpPtrAllocator Storage;
  SmallVector<const char *> Expanded(Arguments);
  ResponseFiles Files;
  if (Error E = cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
                    .setVFS(&Files)
                    .expandResponseFiles(Expanded))
    return E;
  return std::vector<std::string>(Expanded.begin(), Expanded.end());
}

/// Build systems look for the words "clang version" and "HIP version", and take
/// the first number for Clang's.
std::string versionText() {
  return std::string("clang version " LLVM_VERSION_STRING " (gpucc version ") +
         config::Version + ")\nHIP version: " + config::HIPVersion + "\n";
}

} // namespace gpucc
