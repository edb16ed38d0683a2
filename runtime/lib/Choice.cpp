// A device that can run the program's own code comes first, and then a GPU
// before a CPU. Between equals, the earlier back end and its order decide.
//
// Loading a driver takes long, so a back end is only asked for devices that
// could still win.

#include "Choice.h"
#include "Registry.h"
#include <algorithm>
#include <tuple>

namespace gpucc::hip {
namespace {

struct Candidate {
  Offer Device;
  Backend *Driver;
  /// How many of the program's files it cannot run.
  size_t Misfits = 0;
  /// Empty if it can run them all.
  std::string Problem;

  bool isUsable() const { return Device.Lacks.empty(); }
  DeviceKind kind() const { return Device.Info.Identity.Kind; }
  auto rank() const { return std::make_tuple(!isUsable(), Misfits, kind()); }
};

} // namespace

static void tryFiles(std::vector<Candidate> &Candidates,
                     const CodeFormat &Format) {
  forEachRegisteredBundle([&](std::string_view Bundle) {
    std::optional<Image> Code;
    for (Candidate &C : Candidates) {
      if (!C.isUsable())
        continue;
      try {
        if (!Code)
          Code = readNeeds(Bundle, Format);
        if (Code)
          Code->requireSupport(C.Device.Profile);
      } catch (const Error &E) {
        if (!C.Misfits++)
          C.Problem = "'" + C.Device.Info.Name + "': " + E.what();
      }
    }
  });
}

static std::vector<Candidate>
candidatesOf(Backend &Driver, const std::string &Text, bool OnlyGPUs) {
  std::vector<Candidate> Candidates;
  for (Offer &O : Driver.devices(Text, OnlyGPUs)) {
    Candidate &C = Candidates.emplace_back(Candidate{std::move(O), &Driver});
    if (!C.isUsable())
      C.Problem = "'" + C.Device.Info.Name + "' lacks " + C.Device.Lacks;
  }
  tryFiles(Candidates, Driver.codeFormat());
  return Candidates;
}

static const Candidate *bestOf(const std::vector<Candidate> &All) {
  auto Best = std::min_element(All.begin(), All.end(), [](auto &A, auto &B) {
    return A.rank() < B.rank();
  });
  return Best == All.end() || !Best->isUsable() ? nullptr : &*Best;
}

static std::string lineFor(const Candidate &C) {
  return "\n  " + C.Driver->name() + ": " + C.Problem;
}

/// Says why the program is not on a device on which its user may expect it.
static void explain(const std::vector<Candidate> &All, const Candidate &Best) {
  std::string Lines;
  for (const Candidate &C : All) {
    const DeviceIdentity &Identity = C.Device.Info.Identity;
    bool IsEarlier = &C < &Best && C.kind() == Best.kind() &&
                     (Identity.isGPU() || C.Driver == Best.Driver);
    if (!C.Problem.empty() && (C.kind() < Best.kind() || IsEarlier) &&
        (C.Driver == Best.Driver ||
         !Identity.isSameAs(Best.Device.Info.Identity)))
      Lines += lineFor(C);
  }
  if (!Lines.empty())
    diagnose("the first device that can run HIP is '" + Best.Device.Info.Name +
             "':" + Lines);
}

Choice chooseDevices(const std::string &Text) {
  std::unique_ptr<Backend> Drivers[] = {makeKernelBackend(),
                                        makeShaderBackend()};
  std::vector<Candidate> All;
  std::string Absent;
  for (const std::unique_ptr<Backend> &Driver : Drivers) {
    const Candidate *Best = bestOf(All);
    bool HasOne = Best && !Best->Misfits;
    if (HasOne && Best->kind() == DeviceKind::DiscreteGPU)
      break;
    try {
      for (Candidate &C : candidatesOf(*Driver, Text, /*OnlyGPUs=*/HasOne))
        All.push_back(std::move(C));
    } catch (const Error &E) {
      Absent += std::string("\n") + E.what();
    }
  }

  const Candidate *Best = bestOf(All);
  if (!Best && All.empty())
    fail(hipErrorNoDevice, Absent.substr(1));
  if (!Best) {
    std::string Lines;
    for (const Candidate &C : All)
      Lines += lineFor(C);
    fail(hipErrorNoDevice, "no device can run HIP:" + Lines + Absent);
  }
  explain(All, *Best);

  Choice Chosen;
  for (const Candidate &C : All)
    if (C.Driver == Best->Driver && C.Device.Group == Best->Device.Group &&
        C.isUsable() && C.Misfits == Best->Misfits)
      Chosen.Devices.push_back(C.Device);
  std::stable_sort(Chosen.Devices.begin(), Chosen.Devices.end(),
                   [](const Offer &A, const Offer &B) {
                     return A.Info.Identity.Kind < B.Info.Identity.Kind;
                   });
  for (std::unique_ptr<Backend> &Driver : Drivers)
    if (Driver.get() == Best->Driver)
      Chosen.Driver = std::move(Driver);
  return Chosen;
}

} // namespace gpucc::hip
