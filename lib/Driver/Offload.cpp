// Runs the passes of one HIP source side by side, compares what the host and
// each device make of it, and puts their results together.

#include "Offload.h"
#include "Targets/Host.h"
#include "gpucc/Offload/Bundle.h"
#include <deque>

using namespace llvm;

namespace gpucc {

std::string bundleOf(ArrayRef<DeviceCode> Devices) {
  std::vector<offload::BundleEntry> Entries = {
      {"host-x86_64-unknown-linux-gnu-"}};
  for (const DeviceCode &Device : Devices) {
    if (!Device.Bytes.empty())
      Entries.push_back(
          {Device.For.bundleId(/*IsFinished=*/true), Device.Bytes});
    for (const auto &[Id, Bytes] : Device.Companions)
      Entries.push_back({Id, Bytes});
  }
  return offload::writeBundle(Entries);
}

namespace {

class Passes {
public:
  Passes(const Options &Opts, const Input &In, StringRef Output);

  bool prepareAll() { return all_of(Jobs, std::mem_fn(&Job::prepare)); }
  bool run(Workers &Threads);
  bool agree() const;
  std::optional<Product> combine(std::vector<File> &SideFiles);

private:
  std::string joinTexts() const;
  bool isBundled() const { return Opts.Bundle.value_or(DeviceCount > 1); }

  const Options &Opts;
  /// What each side is to make.
  Options ForHost, ForDevices;
  /// The host's comes last.
  std::deque<Job> Jobs;
  std::vector<Product> Products;
  size_t DeviceCount;
  HostTarget *Host = nullptr;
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

  auto Add = [&](const Options &Side, std::unique_ptr<Target> To,
                 std::string Name) {
    Jobs.emplace_back(Side, std::move(To), In, Output).ForRuntime = true;
    Jobs.back().PassName = std::move(Name);
  };
  if (HasDevices)
    for (const TargetID &ID : Opts.offloadTargets())
      Add(ForDevices, DeviceTarget::create(ID, Opts), ID.name());
  DeviceCount = Jobs.size();
  if (!Opts.DeviceOnly || !In.isHIP()) {
    auto To = std::make_unique<HostTarget>(Opts.offloadTargets().front(), Opts);
    Host = To.get();
    Add(ForHost, std::move(To), "host");
  }
  Products.resize(Jobs.size());
}

bool Passes::run(Workers &Threads) {
  auto Run = [&](size_t Index) {
    Job &J = Jobs[Index];
    if (EndsOnHost || isBundled())
      J.Bundling = &Threads;
    J.ServesAnyDevice = Opts.leavesDevicesOpen();
    std::optional<Product> Result = J.run();
    if (Result)
      Products[Index] = std::move(*Result);
    if (J.Side)
      J.Side->Name = Index < DeviceCount ? J.PassName : "the host";
    return Result.has_value();
  };
  // The devices' passes may all be waiting for one prelude.
  return Threads.run(Jobs.size(), Run, Workers::Repeats::Drop,
                     Host ? DeviceCount : 0);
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
  return !Jobs.back().print(Found);
}

/// Several texts go between the marks of Clang's bundler.
std::string Passes::joinTexts() const {
  size_t Count = Jobs.back().Invocations.front().endsInFrontEnd() ? Jobs.size()
                                                                  : DeviceCount;
  if (Count == 1)
    return Products.front().Bytes;
  StringRef Comment = Opts.Goal == Stage::FrontEnd ? "//"
                      : Opts.EmitLLVM              ? ";"
                                                   : "#";
  std::string Text;
  raw_string_ostream OS(Text);
  for (size_t I = 0; I < Count; ++I) {
    std::string Id = I < DeviceCount
                         ? Jobs[I].To->ID.bundleId(/*IsFinished=*/false)
                         : "host-" + Opts.HostTriple + "-";
    OS << '\n'
       << Comment << " __CLANG_OFFLOAD_BUNDLE____START__ " << Id << '\n'
       << Products[I].Bytes << '\n'
       << Comment << " __CLANG_OFFLOAD_BUNDLE____END__ " << Id << '\n';
  }
  return Text;
}

std::optional<Product> Passes::combine(std::vector<File> &SideFiles) {
  Product Result;
  for (const Product &Each : reverse(Products))
    append_range(Result.Read, Each.Read);
  SideFiles = Jobs.back().sideFiles(Result.Read);
  if (Opts.Goal == Stage::FrontEnd ||
      (Opts.Goal == Stage::Assembly && !EndsOnHost)) {
    Result.Bytes = joinTexts();
    return Result;
  }

  std::vector<DeviceCode> Devices;
  Devices.reserve(DeviceCount);
  for (size_t I = 0; I < DeviceCount; ++I)
    Devices.push_back({Jobs[I].To->ID, std::move(Products[I].Bytes),
                       std::move(Products[I].Companions)});
  if (!EndsOnHost) {
    Result.Bytes =
        isBundled() ? bundleOf(Devices) : std::move(Devices[0].Bytes);
    return Result;
  }
  std::optional<std::string> Object = Host->finish(Jobs.back(), Devices);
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
