// Chooses between gpucc's runtime and AMD's, and finds AMD's where hipcc would.

#include "HIPRuntime.h"
#include "gpucc/Support/Installation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace gpucc {

using Flags = std::vector<std::string>;

/// Before HIP 6 these filled another hipDeviceProp_t, and they still do.
static constexpr StringLiteral OldFunctions[] = {"hipGetDeviceProperties",
                                                 "hipChooseDevice"};

static Flags foldersToSearch(const Options &Opts) {
  auto Variable = [](StringRef Name) {
    return sys::Process::GetEnv(Name).value_or("");
  };
  Flags Folders, Prefixes = {Opts.ROCmPath};
  if (Opts.ROCmPath.empty()) {
    Folders = Opts.LibraryFolders;
    Prefixes = {Variable("HIP_PATH"),     Variable("ROCM_PATH"), "/opt/rocm",
                Variable("CONDA_PREFIX"), "/usr/local",          "/usr"};
  }
  for (const std::string &Prefix : Prefixes)
    for (const char *Folder : {"/lib", "/lib64", "/lib/x86_64-linux-gnu"})
      if (!Prefix.empty())
        Folders.push_back(Prefix + Folder);
  return Folders;
}

static Expected<std::string> findAMDRuntime(const Options &Opts,
                                            const TargetID &For) {
  std::string TooOld;
  for (const std::string &Folder : foldersToSearch(Opts)) {
    SmallString<128> Library;
    if (sys::fs::real_path(Folder + "/libamdhip64.so", Library))
      continue;
    StringRef Name = sys::path::filename(Library);
    // gpucc's folder in the place of ROCm has that name for gpucc's runtime.
    if (Name.starts_with("libgpucc"))
      continue;
    // gpucc's headers have the layouts and values of HIP 6.
    if (!Opts.ROCmPath.empty() || !Name.starts_with("libamdhip64.so.5"))
      return Folder;
    TooOld = ("; '" + Library + "' is too old without --rocm-path").str();
  }
  if (!Opts.ROCmPath.empty())
    return createStringError("'" + Opts.ROCmPath + "' has no libamdhip64.so");
  return createStringError(
      "a program for " + For.name() +
      " needs AMD's runtime, libamdhip64.so of ROCm 6" + TooOld +
      "; install ROCm or conda-forge's hip-runtime-amd and set ROCM_PATH, or "
      "leave out --offload-arch to run on OpenCL or Vulkan");
}

Expected<Flags> runtimeFlags(const Options &Opts, ArrayRef<TargetID> Devices) {
  bool UsesROCm = !Opts.ROCmPath.empty() || TargetID::needAMDRuntime(Devices);
  std::string Folder = installedPath("lib");
  if (UsesROCm && Opts.LinkRuntime)
    if (Error E =
            findAMDRuntime(Opts, Devices.empty() ? TargetID() : Devices[0])
                .moveInto(Folder))
      return E;

  Flags All;
  // The OpenCL drivers in the toolchain need its C++ library, and the first one
  // loaded wins.
  for (const std::string &Each : {Folder, toolchainPath("lib")})
    append_range(All, Flags{"-L" + Each, "-rpath", Each});
  if (!Opts.LinkRuntime)
    return All;
  append_range(
      All, Flags{"--push-state", "--as-needed",
                 Folder + (UsesROCm ? "/libamdhip64.so" : "/libgpucc-hip.so"),
                 "--pop-state"});
  if (Opts.ROCmPath.empty())
    for (StringRef Function : OldFunctions)
      All.push_back(("--wrap=" + Function).str());
  return All;
}

Error explainOldObjects(Error Failure) {
  std::string Text = toString(std::move(Failure));
  if (StringRef(Text).contains("__wrap_hip"))
    Text +=
        "\ngpucc: note: that object has an older layout of hipDeviceProp_t; "
        "compile it again";
  return createStringError(Text);
}

} // namespace gpucc
