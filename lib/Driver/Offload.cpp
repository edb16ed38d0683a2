// Runs the passes of one HIP source side by side, compares what the host and
// each device make of it, and puts their results together.

#include "Offload.h"
#include "TargetID.h"
#include "gpucc/Offload/Bundle.h"
#include "llvm/TargetParser/Triple.h"
#include <deque>

using namespace llvm;

namespace gpucc {

std::string bundleId(const Target &For, bool IsFinished) {
  if (!For.isAMDGPU())
    return "hip-spirv64----generic";
  return (IsFinished ? "hipv4-" : "hip-") + For.triple().str() + "--" +
         For.Processor;
}

std::optional<Target> targetOfBundleId(StringRef Id) {
  StringRef Rest = Id.split('-').second;
  if (Rest.starts_with("spirv64-"))
    return Target{Architecture::SPIRV64};
  if (!Rest.consume_front("amdgcn-amd-amdhsa-"))
    return std::nullopt;
  Target T = {Architecture::AMDGPU, Rest.ltrim('-').str()};
  return canonicalize(T) ? std::optional(T) : std::nullopt;
}

std::string bundleOf(ArrayRef<DeviceCode> Devices) {
  std::vector<offload::BundleEntry> Entries = {
      {"host-x86_64-unknown-linux-gnu-"}};
  for (const DeviceCode &Device : Devices)
    if (!Device.Bytes.empty())
      Entries.push_back(
          {bundleId(Device.For, /*IsFinished=*/true), Device.Bytes});
  return offload::writeBundle(Entries);
}

namespace {

class Passes {
public:
  Passes(const Options &Opts, const Input &In, StringRef Output);

  bool prepareAll() { return all_of(Jobs, prepare); }
  bool run(Workers &Threads);
  bool agree() const;
  std::optional<Product> combine(std::vector<File> &SideFiles);

private:
  std::string joinTexts() const;

  const Options &Opts;
  /// What each side is to make.
  Options ForHost, ForDevices;
  /// The host's comes last.
  std::deque<Job> Jobs;
  std::vector<Product> Products;
  std::optional<HostPass> Host;
  /// The output is the host's, with the devices' code in it.
  bool EndsOnHost;
};

} // namespace

Passes::Passes(const Options &Opts, const Input &In, StringRef Output)
    : Opts(Opts), ForHost(Opts), ForDevices(Opts) {
  bool HasDevices = In.isHIP() && !Opts.HostOnly;
  EndsOnHost =
      Opts.Goal != Stage::FrontEnd && !Opts.DeviceOnly &&
      (!HasDevices || (Opts.Goal != Stage::Assembly && !Opts.EmitLLVM));
  // An object holds finished device code, unless that is linked later.
  if (Opts.Goal == Stage::Module ||
      (Opts.Goal == Stage::Object && !Opts.EmitLLVM))
    ForDevices.Goal = Opts.RelocatableDeviceCode && Opts.Goal == Stage::Object
                          ? Stage::Object
                          : Stage::Module;
  ForDevices.LinkerFlags.clear();
  // The sides are compared on their way to IR, which is then thrown away.
  if (HasDevices && is_contained(Opts.ClangFlags, "-fsyntax-only"))
    for (Options *Side : {&ForHost, &ForDevices}) {
      erase(Side->ClangFlags, "-fsyntax-only");
      append_range(Side->ClangFlags,
                   std::vector<std::string>{"-Xclang", "-disable-llvm-passes"});
      Side->Goal = Stage::Assembly;
      Side->EmitLLVM = true;
    }

  if (HasDevices)
    for (const Target &To : Opts.offloadTargets())
      Jobs.push_back({ForDevices, To, In, Output.str()});
  if (!Opts.DeviceOnly || !In.isHIP()) {
    Jobs.push_back({ForHost, Opts.offloadTargets().front(), In, Output.str()});
    Jobs.back().IsHost = true;
  }
  for (Job &J : Jobs) {
    J.ForRuntime = true;
    J.PassName = J.IsHost ? "host" : J.To.name();
  }
  Products.resize(Jobs.size());
}

bool Passes::run(Workers &Threads) {
  auto Run = [&](size_t Index) {
    Job &J = Jobs[Index];
    std::optional<Product> Result = J.Invocations.front().endsInFrontEnd()
                                        ? runFrontEndOnly(J)
                                    : J.IsHost ? Host.emplace(J).compile()
                                               : runJob(J);
    if (Result)
      Products[Index] = std::move(*Result);
    if (J.Side)
      J.Side->Name = J.IsHost ? "the host" : J.PassName;
    return Result.has_value();
  };
  return Threads.run(Jobs.size(), Run, Workers::Repeats::Drop);
}

bool Passes::agree() const {
  if (!Host || !Jobs.back().Side)
    return true;
  std::vector<offload::Disagreement> Found;
  for (const Job &Device : drop_end(Jobs)) {
    if (!Device.Side)
      continue;
    // One device is enough to show each fault.
    size_t Known = Found.size();
    for (offload::Disagreement &New :
         offload::compare(*Jobs.back().Side, *Device.Side))
      if (none_of(ArrayRef(Found).take_front(Known),
                  [&](const offload::Disagreement &Old) {
                    return Old[0].At == New[0].At;
                  }))
        Found.push_back(std::move(New));
  }
  return !printDisagreements(Jobs.back(), Found);
}

/// Several texts go between the marks of Clang's bundler.
std::string Passes::joinTexts() const {
  size_t Count = Jobs.size() - (Host ? 1 : 0);
  if (Count == 1)
    return Products.front().Bytes;
  StringRef Comment = Opts.Goal == Stage::FrontEnd ? "//"
                      : Opts.EmitLLVM              ? ";"
                                                   : "#";
  std::string Text;
  raw_string_ostream OS(Text);
  for (auto [J, Result] : zip(Jobs, ArrayRef(Products).take_front(Count))) {
    std::string Id =
        J.IsHost ? "host-" + Opts.HostTriple + "-" : bundleId(J.To, false);
    OS << '\n'
       << Comment << " __CLANG_OFFLOAD_BUNDLE____START__ " << Id << '\n'
       << Result.Bytes << '\n'
       << Comment << " __CLANG_OFFLOAD_BUNDLE____END__ " << Id << '\n';
  }
  return Text;
}

std::optional<Product> Passes::combine(std::vector<File> &SideFiles) {
  Product Result;
  for (const Product &Each : reverse(Products))
    append_range(Result.Read, Each.Read);
  SideFiles = sideFilesOf(Jobs.back(), Result.Read);
  if (Opts.Goal == Stage::FrontEnd ||
      (Opts.Goal == Stage::Assembly && !EndsOnHost)) {
    Result.Bytes = joinTexts();
    return Result;
  }

  std::vector<DeviceCode> Devices;
  for (auto [J, Made] : zip(Jobs, Products))
    if (!J.IsHost)
      Devices.push_back({J.To, std::move(Made.Bytes)});
  if (!EndsOnHost) {
    Result.Bytes = Opts.Bundle.value_or(Devices.size() > 1)
                       ? bundleOf(Devices)
                       : std::move(Devices[0].Bytes);
    return Result;
  }
  std::optional<std::string> Object = Host->finish(Devices);
  if (!Object)
    return std::nullopt;
  Result.Bytes = std::move(*Object);
  return Result;
}

std::optional<Product> compileOffloaded(const Options &Opts, const Input &In,
                                        StringRef Output, Workers &Threads,
                                        std::vector<File> &SideFiles) {
  Passes All(Opts, In, Output);
  if (!All.prepareAll())
    return std::nullopt;
  if (Opts.DryRun)
    return Product();
  // A disagreement may be why a device's pass has failed.
  bool Compiled = All.run(Threads);
  if (!All.agree() || !Compiled)
    return std::nullopt;
  return All.combine(SideFiles);
}

} // namespace gpucc
