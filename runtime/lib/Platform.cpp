#include "Platform.h"
#include "Lifetime.h"
#include "Scheduler.h"
#include "gpucc/Device/Quirks.h"
#include <algorithm>
#include <cstdlib>
#include <dlfcn.h>
#include <unistd.h>

namespace gpucc::hip {

API CL;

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

/// What HIP needs and the device does not have, as a phrase.
static std::string missingFeatures(const opencl::Device &D) {
  DeviceProfile Profile = opencl::profileOf(D);
  std::string Missing;
  auto Need = [&](bool Has, const char *Feature) {
    if (!Has)
      Missing += (Missing.empty() ? "" : ", ") + std::string(Feature);
  };
  Need(D.takesSPIRV(), "SPIR-V");
  Need(D.value<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES) &
           CL_DEVICE_SVM_COARSE_GRAIN_BUFFER,
       "shared virtual memory (SVM)");
  Need(Profile.has("__opencl_c_generic_address_space"), "generic pointers");
  Need(Profile.AddressBits == 64, "64-bit addresses");
  return Missing;
}

/// The usable devices of the most preferred platform that has any.
static std::vector<opencl::Device> usableDevices() {
  const char *Wanted = getenv("GPUCC_DEVICE");
  Result<std::vector<opencl::Device>> Found =
      opencl::findDevices(Wanted ? Wanted : "");
  if (!Found)
    fail(hipErrorNoDevice, Found.failure().Message);

  auto PlatformOf = [](const opencl::Device &D) {
    return D.value<uintptr_t>(CL_DEVICE_PLATFORM);
  };
  std::vector<opencl::Device> Usable;
  std::string Reasons;
  for (const opencl::Device &D : *Found) {
    if (std::string Missing = missingFeatures(D); !Missing.empty())
      Reasons += "\n  '" + D.Name + "' lacks " + Missing;
    else if (Usable.empty() || PlatformOf(D) == PlatformOf(Usable[0]))
      Usable.push_back(D);
  }
  if (Usable.empty())
    fail(hipErrorNoDevice, "no OpenCL device can run HIP:" + Reasons);
  return Usable;
}

/// As in HIP, the list ends at the first entry that is not a new device.
static std::vector<opencl::Device> visibleOf(std::vector<opencl::Device> All) {
  const char *List = getenv("HIP_VISIBLE_DEVICES");
  if (!List || !*List)
    return All;
  std::vector<opencl::Device> Visible;
  for (const char *Next = List;;) {
    char *End = nullptr;
    unsigned long Index = strtoul(Next, &End, 10);
    if (End == Next || Index >= All.size() || !All[Index].Handle)
      break;
    Visible.push_back(All[Index]);
    All[Index].Handle = nullptr;
    Next = End + (*End == ',');
  }
  if (Visible.empty())
    fail(hipErrorNoDevice, std::string("HIP_VISIBLE_DEVICES=") + List +
                               " hides every device; they are numbered 0 to " +
                               std::to_string(All.size() - 1));
  return Visible;
}

static void loadFunctions(const opencl::API &Common) {
  static_cast<opencl::API &>(CL) = Common;
  void *Loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
#define GPUCC_LOAD(Name)                                                       \
  CL.Name = reinterpret_cast<decltype(CL.Name)>(dlsym(Loader, #Name));         \
  if (!CL.Name)                                                                \
    fail(hipErrorInsufficientDriver, "the OpenCL ICD loader lacks " #Name);
  GPUCC_RUNTIME_OPENCL_FUNCTIONS(GPUCC_LOAD)
}

static std::unique_ptr<Device> describe(const opencl::Device &Native) {
  auto D = std::make_unique<Device>();
  D->Native = Native;
  D->Profile = opencl::profileOf(Native);
  D->MemoryBytes = Native.value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  D->LocalBytes = Native.value<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  D->ComputeUnits = Native.value<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  // The limits of an AMD GPU, so that what runs here runs there.
  D->SharedBytes = std::min<uint64_t>(D->LocalBytes, 65536);
  D->MaxThreads = std::min<size_t>(
      Native.value<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE), 1024);
  struct Extents {
    size_t Of[16];
  };
  auto Block = Native.value<Extents>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  for (unsigned I = 0; I < 3; ++I)
    D->MaxBlock[I] = std::min(Block.Of[I], D->MaxThreads);
  return D;
}

static Platform open() {
  std::vector<opencl::Device> Natives = visibleOf(usableDevices());
  loadFunctions(*Natives[0].CL);
  // Device::Peers has a bit for each.
  Natives.resize(std::min<size_t>(Natives.size(), 64));

  Platform P;
  P.SVM = P.MaxAllocation = UINT64_MAX;
  std::vector<cl_device_id> Handles;
  for (const opencl::Device &Native : Natives) {
    opencl::setUpRuntime(Native);
    P.Devices.push_back(describe(Native));
    P.Devices.back()->Ordinal = Handles.size();
    Handles.push_back(Native.Handle);
    P.SVM &= Native.value<cl_bitfield>(CL_DEVICE_SVM_CAPABILITIES);
    P.MaxAllocation = std::min(
        P.MaxAllocation, Native.value<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  }
  cl_int Code = CL_SUCCESS;
  P.Context = CL.clCreateContext(nullptr, Handles.size(), Handles.data(),
                                 nullptr, nullptr, &Code);
  check(Code, "make a context");
  P.ServiceQueue = CL.clCreateCommandQueue(P.Context, Handles[0], 0, &Code);
  check(Code, "make a queue");

  Driver = DriverState::Open;
  pthread_atfork(nullptr, nullptr, [] { Driver = DriverState::Forked; });
  atexit([] {
    finishWork();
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
    fail(hipErrorNotInitialized,
         "this process was forked from one that had "
         "used HIP, and lacks the OpenCL driver's threads");
  if (Driver == DriverState::Closed)
    fail(hipErrorDeinitialized,
         "the program is exiting, and the OpenCL driver has been closed");
}

void failInDriver(cl_int Code, const char *Action) {
  bool IsMemory =
      Code == CL_OUT_OF_HOST_MEMORY || Code == CL_MEM_OBJECT_ALLOCATION_FAILURE;
  fail(IsMemory                      ? hipErrorOutOfMemory
       : Code == CL_OUT_OF_RESOURCES ? hipErrorLaunchOutOfResources
                                     : hipErrorRuntimeOther,
       std::string("the driver could not ") + Action + ": " +
           opencl::errorName(Code));
}

} // namespace gpucc::hip
