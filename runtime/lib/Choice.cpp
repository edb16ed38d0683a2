// A device that can run the program's own code comes first, and then a GPU
// before a CPU. Between equals, the back end for kernels comes first.
//
// The order of loading matters. Two releases of LLVM that GCC has built share
// their static variables, so only the one that is loaded first can compile, and
// each API's driver for CPUs brings one. The one for shaders also takes long to
// load and comes last, so it is left out unless it is needed.

#include "Choice.h"
#include "Registry.h"
#include <algorithm>
#include <csignal>
#include <cstring>
#include <link.h>
#include <sys/wait.h>
#include <tuple>
#include <unistd.h>

namespace gpucc::hip {
namespace {

struct Candidate {
  Offer Device;
  Backend *Driver;
  /// How many of the program's files it cannot run.
  size_t Misfits = 0;
  /// Empty if it can run them all.
  std::string Problem;
  /// It would be usable if its driver had been loaded first.
  bool CameLate = false;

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
    if (!C.Problem.empty() &&
        (C.kind() < Best.kind() || IsEarlier || (C.CameLate && Best.Misfits)) &&
        (C.Driver == Best.Driver ||
         !Identity.isSameAs(Best.Device.Info.Identity)))
      Lines += lineFor(C);
  }
  if (!Lines.empty())
    diagnose("the first device that can run HIP is '" + Best.Device.Info.Name +
             "':" + Lines);
}

static bool allFilesHave(const CodeFormat &Format) {
  bool All = true;
  forEachRegisteredBundle(
      [&](std::string_view Bundle) { All &= !lacksEntry(Bundle, Format); });
  return All;
}

static size_t loadedLLVMs() {
  size_t Count = 0;
  auto Note = [](dl_phdr_info *Library, size_t, void *Total) {
    *static_cast<size_t *>(Total) += !!strstr(Library->dlpi_name, "/libLLVM");
    return 0;
  };
  dl_iterate_phdr(Note, &Count);
  return Count;
}

static void shutOutLLVM(std::vector<Candidate> &Candidates) {
  for (Candidate &C : Candidates)
    if (C.Device.DriverWithLLVM && C.isUsable()) {
      C.CameLate = !C.Misfits;
      C.Device.Lacks = "an LLVM of its own";
      if (C.CameLate)
        C.Problem =
            "'" + C.Device.Info.Name +
            "' cannot be used after another driver has loaded its LLVM, "
            "unless GPUCC_DEVICE names its driver, " +
            C.Device.DriverWithLLVM;
    }
}

/// Asks in a child, so that this process loads nothing. The answer only decides
/// an order, so a child that fails does no harm.
static bool hasFittingGPU(Backend &Driver, const std::string &Text) {
  pid_t Child = fork();
  if (Child == 0) {
    // Another thread may have held a lock.
    signal(SIGALRM, SIG_DFL);
    alarm(20);
    try {
      std::vector<Candidate> Found =
          candidatesOf(Driver, Text, /*OnlyGPUs=*/true);
      const Candidate *Best = bestOf(Found);
      _exit(!Best || Best->Misfits || Best->kind() == DeviceKind::NoGPU);
    } catch (const std::exception &) {
      _exit(1);
    }
  }
  int Status = 1;
  while (Child > 0 && waitpid(Child, &Status, 0) < 0 && errno == EINTR)
    continue;
  return Status == 0;
}

/// The devices of the back ends for kernels and for shaders, in that order.
/// \p Absent gets a line for each that has none.
static std::vector<Candidate> survey(Backend &Kernels, Backend &Shaders,
                                     const std::string &Text,
                                     std::string &Absent) {
  std::vector<Candidate> Found[2];
  std::string Problems[2];
  const size_t OwnLLVMs = loadedLLVMs();
  const Backend *FirstWithLLVM = nullptr;
  // Returns whether it has a device that can run everything.
  auto Ask = [&](Backend &Driver, bool OnlyGPUs) {
    size_t Index = &Driver == &Shaders, Before = loadedLLVMs();
    try {
      Problems[Index].clear();
      Found[Index] = candidatesOf(Driver, Text, OnlyGPUs);
    } catch (const Error &E) {
      Problems[Index] = std::string("\n") + E.what();
    }
    if (loadedLLVMs() > Before && Before == OwnLLVMs)
      FirstWithLLVM = &Driver;
    else if (loadedLLVMs() > Before && FirstWithLLVM != &Driver)
      shutOutLLVM(Found[Index]);
    const Candidate *Best = bestOf(Found[Index]);
    return Best && !Best->Misfits;
  };

  bool HasKernels = allFilesHave(Kernels.codeFormat());
  if (!Kernels.isAskedFor(Text) &&
      (!HasKernels || Shaders.isAskedFor(Text) ||
       (Shaders.mayDisguiseCPU() && hasFittingGPU(Shaders, Text)))) {
    if (!Ask(Shaders, /*OnlyGPUs=*/false) || (HasKernels && Text.empty()))
      Ask(Kernels, /*OnlyGPUs=*/false);
  } else {
    bool HasOne = Ask(Kernels, /*OnlyGPUs=*/false);
    if (!HasOne || bestOf(Found[0])->kind() != DeviceKind::DiscreteGPU)
      Ask(Shaders, /*OnlyGPUs=*/HasOne);
  }
  Absent = Problems[0] + Problems[1];
  Found[0].insert(Found[0].end(), Found[1].begin(), Found[1].end());
  return Found[0];
}

Choice chooseDevices(const std::string &Text) {
  std::unique_ptr<Backend> Drivers[] = {makeKernelBackend(),
                                        makeShaderBackend()};
  std::string Absent;
  std::vector<Candidate> All = survey(*Drivers[0], *Drivers[1], Text, Absent);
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
