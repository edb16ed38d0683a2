// Finds the device code in a host's files. That of -fgpu-rdc is IR, which is
// linked and compiled here, once for each target.

#include "Offload.h"
#include "Targets/Host.h"
#include "gpucc/Offload/Bundle.h"
#include "gpucc/Support/Expected.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include <deque>

using namespace llvm;

namespace gpucc {

using SectionVisitor =
    function_ref<void(StringRef Name, MemoryBufferRef Contents)>;

/// Leaves what it cannot read to the host's linker, which has a message for it.
static void forEachSection(MemoryBufferRef Buffer, SectionVisitor Visit) {
  auto Binary = expectedToOptional(object::createBinary(Buffer));
  if (!Binary)
    return;
  if (const auto *Archive = dyn_cast<object::Archive>(Binary->get())) {
    Error Damage = Error::success();
    for (const object::Archive::Child &Member : Archive->children(Damage))
      if (auto Contents = expectedToOptional(Member.getMemoryBufferRef()))
        forEachSection(*Contents, Visit);
    consumeError(std::move(Damage));
  } else if (const auto *Object = dyn_cast<object::ObjectFile>(Binary->get())) {
    for (const object::SectionRef &Section : Object->sections()) {
      auto Name = expectedToOptional(Section.getName());
      auto Contents = expectedToOptional(Section.getContents());
      if (Name && Contents)
        Visit(*Name, {*Contents, Buffer.getBufferIdentifier()});
    }
  }
}

Expected<std::vector<DeviceCode>> deviceCodeIn(const Input &In) {
  std::vector<StringRef> Regions;
  if (In.Kind == InputKind::Bundle)
    Regions.push_back(In.Contents->getBuffer());
  forEachSection(*In.Contents, [&](StringRef Name, MemoryBufferRef Contents) {
    if (Name == ".hip_fatbin")
      Regions.push_back(Contents.getBuffer());
  });

  std::vector<DeviceCode> Found;
  // A program has one bundle for each source, with padding between them.
  for (StringRef Rest : Regions)
    while (!(Rest = Rest.ltrim('\0')).empty()) {
      auto Entries = expected(offload::readBundle(Rest));
      if (!Entries)
        return inFile(In.Path, Entries.takeError());
      for (const offload::BundleEntry &Entry : *Entries)
        if (std::optional<TargetID> For = TargetID::ofBundleId(Entry.Id))
          Found.push_back({*For, std::string(Entry.Contents)});
      Rest = Rest.drop_front(offload::bundleAt(Rest.data()).size());
    }
  return Found;
}

std::vector<TargetID> devicesIn(ArrayRef<MemoryBufferRef> Objects) {
  std::vector<TargetID> Devices;
  for (MemoryBufferRef Object : Objects)
    if (auto All = expectedToOptional(deviceCodeIn(
            {"", InputKind::HostBinary, "",
             MemoryBuffer::getMemBuffer(Object,
                                        /*RequiresNullTerminator=*/false)})))
      append_range(Devices, map_range(*All, std::mem_fn(&DeviceCode::For)));
  return Devices;
}

/// A library from --emit-static-lib has its device code already.
static bool isUnlinked(MemoryBufferRef Object) {
  auto Binary = expectedToOptional(object::createBinary(Object));
  const auto *Archive =
      Binary ? dyn_cast<object::Archive>(Binary->get()) : nullptr;
  if (Archive)
    for (const object::Archive::Symbol &Defined : Archive->symbols())
      if (Defined.getName() == BundleSymbol)
        return false;
  return true;
}

std::optional<std::string> linkDeviceCode(const Options &Opts,
                                          ArrayRef<MemoryBufferRef> Objects,
                                          Workers &Threads) {
  std::map<std::string, std::vector<Input>> ByTarget;
  // An archive may be named twice, and its members are linked once.
  DenseSet<StringRef> Seen;
  for (MemoryBufferRef Object : make_filter_range(Objects, isUnlinked))
    forEachSection(Object, [&](StringRef Name, MemoryBufferRef IR) {
      if (!Name.consume_front(DeviceSectionPrefix) ||
          !TargetID::ofBundleId(Name) || Seen.contains(IR.getBuffer()))
        return;
      // An object may have the features in any order.
      std::string Id =
          TargetID::ofBundleId(Name)->bundleId(/*IsFinished=*/false);
      Input &In = ByTarget[Id].emplace_back(
          Input{IR.getBufferIdentifier().str(), InputKind::IR, "hip",
                MemoryBuffer::getMemBufferCopy(IR.getBuffer())});
      Seen.insert(In.Contents->getBuffer());
    });
  if (ByTarget.empty())
    return "";

  Options Linking = Opts;
  Linking.RelocatableDeviceCode = true;
  Linking.LinkerFlags.clear();
  std::vector<DeviceCode> Devices;
  std::deque<Job> Jobs;
  for (const auto &[Id, Inputs] : ByTarget) {
    Devices.push_back({*TargetID::ofBundleId(Id)});
    Jobs.emplace_back(
        Linking, DeviceTarget::create(Devices.back().For, Linking), Inputs);
  }
  if (!succeeded(TargetID::checkTogether(
          to_vector(map_range(Devices, std::mem_fn(&DeviceCode::For))))))
    return std::nullopt;
  auto Link = [&](size_t Index) {
    Jobs[Index].Bundling = &Threads;
    Jobs[Index].ServesAnyDevice = Opts.leavesDevicesOpen() && Jobs.size() == 1;
    std::optional<Product> Linked =
        Jobs[Index].prepare() ? Jobs[Index].run() : std::nullopt;
    if (Linked)
      Devices[Index] = {Devices[Index].For, std::move(Linked->Bytes),
                        std::move(Linked->Companions)};
    return Linked.has_value();
  };
  auto To = std::make_unique<HostTarget>(Devices[0].For, Linking);
  HostTarget &Host = *To;
  Job Wrapping(Linking, std::move(To), Jobs[0].Inputs.take_front());
  if (!Threads.run(Jobs.size(), Link, Workers::Repeats::Drop) ||
      !Wrapping.prepare())
    return std::nullopt;
  return Host.finish(Wrapping, Devices);
}

} // namespace gpucc
