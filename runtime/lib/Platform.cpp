#include "Platform.h"
#include "Choice.h"
#include "Lifetime.h"
#include "Scheduler.h"
#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <unistd.h>

namespace gpucc::hip {

namespace {
enum class DriverState { Unopened, Open, Closed, Forked };
} // namespace

static std::atomic<DriverState> Driver = DriverState::Unopened;
static thread_local int CurrentOrdinal = 0;

static void finishWork() {
  if (Driver == DriverState::Open)
    api(waitForAllDevices, "exit");
}

namespace {

/// exit() destroys the calling thread's variables before anything else. That is
/// the last moment at which a driver is sure to be whole: it makes statics as
/// it goes, and those are destroyed before an earlier exit handler runs.
struct MainThreadExit {
  ~MainThreadExit() { finishWork(); }
};

} // namespace

[[gnu::constructor]] static void watchMainThread() {
  if (gettid() == getpid())
    static thread_local MainThreadExit Watch;
}

// The limits are an AMD GPU's at most, so that what runs here runs there.
Device::Device(const DeviceInfo &Info, int Ordinal, unsigned WarpSize)
    : DeviceInfo(Info), Ordinal(Ordinal), WarpSize(WarpSize),
      SharedBytes(std::min<uint64_t>(LocalBytes, 65536)) {
  MaxThreads = std::min<size_t>(MaxThreads, 1024);
  for (size_t &Extent : MaxBlock)
    Extent = std::min(Extent, MaxThreads);
}

void Device::lacks(const char *Feature, const char *What) const {
  fail(hipErrorNotSupported, std::string(What) + " needs " + Feature +
                                 ", which '" + Name + "' lacks");
}

/// The positions of those among \p Count devices that the program is to see. As
/// in HIP, the list ends at the first entry that is not a new device.
static std::vector<size_t> visibleAmong(size_t Count) {
  std::vector<size_t> Visible;
  const char *List = getenv("HIP_VISIBLE_DEVICES");
  if (!List || !*List) {
    Visible.resize(Count);
    std::iota(Visible.begin(), Visible.end(), 0);
    return Visible;
  }
  for (const char *Next = List;;) {
    char *End = nullptr;
    unsigned long Index = strtoul(Next, &End, 10);
    if (End == Next || Index >= Count ||
        std::count(Visible.begin(), Visible.end(), Index))
      break;
    Visible.push_back(Index);
    Next = End + (*End == ',');
  }
  if (Visible.empty())
    fail(hipErrorNoDevice, std::string("HIP_VISIBLE_DEVICES=") + List +
                               " hides every device; they are numbered 0 to " +
                               std::to_string(Count - 1));
  return Visible;
}

static unsigned warpSize() {
  const char *Text = getenv("GPUCC_WARP_SIZE");
  if (!Text || !*Text)
    return 32;
  for (unsigned Lanes : {8, 16, 32})
    if (Text == std::to_string(Lanes))
      return Lanes;
  fail(hipErrorInvalidValue,
       std::string("GPUCC_WARP_SIZE=") + Text + " is not 8, 16 or 32");
}

static Platform open() {
  unsigned Lanes = warpSize();
  const char *Wanted = getenv("GPUCC_DEVICE");
  Choice Found = chooseDevices(Wanted ? Wanted : "");
  std::vector<size_t> Visible = visibleAmong(Found.Devices.size());
  // Device::Peers has a bit for each.
  Visible.resize(
      std::min<size_t>({Visible.size(), Found.Driver->maxDevices(), 64}));

  std::vector<std::unique_ptr<Device>> Devices;
  std::vector<size_t> Positions;
  for (size_t Index : Visible) {
    const Offer &O = Found.Devices[Index];
    Devices.push_back(std::make_unique<Device>(O.Info, Devices.size(), Lanes));
    Positions.push_back(O.Position);
  }
  Platform P = {Found.Driver->open(Positions), std::move(Found.Driver),
                std::move(Devices)};

  Driver = DriverState::Open;
  pthread_atfork(nullptr, nullptr, [] { Driver = DriverState::Forked; });
  atexit([] {
    finishWork();
    if (Driver == DriverState::Open)
      backend().close();
    Driver = DriverState::Closed;
  });
  return P;
}

const Platform &platform() {
  struct Attempt {
    Attempt() {
      try {
        Opened = open();
      } catch (const Error &E) {
        Problem = E;
      }
    }
    Platform Opened;
    std::optional<Error> Problem;
  };
  const Attempt &A = immortal<Attempt>();
  if (A.Problem)
    fail(A.Problem->Code, A.Problem->what());
  return A.Opened;
}

Device &device(int Ordinal) {
  const auto &Devices = platform().Devices;
  if (Ordinal < 0 || size_t(Ordinal) >= Devices.size())
    fail(hipErrorInvalidDevice, "there is no device " +
                                    std::to_string(Ordinal) + "; the last is " +
                                    std::to_string(Devices.size() - 1));
  return *Devices[Ordinal];
}

Device &currentDevice() { return *platform().Devices[CurrentOrdinal]; }

void setCurrentDevice(const Device &D) { CurrentOrdinal = D.Ordinal; }

bool hasShutDown() { return Driver > DriverState::Open; }

void requireDriver() {
  if (Driver == DriverState::Forked)
    fail(hipErrorNotInitialized, "this process was forked from one that had "
                                 "used HIP, and lacks the " +
                                     backend().name() + " driver's threads");
  if (Driver == DriverState::Closed)
    fail(hipErrorDeinitialized, "the program is exiting, and the " +
                                    backend().name() +
                                    " driver has been closed");
}

} // namespace gpucc::hip
