#include "gpucc/Device/OpenCL.h"
#include "gpucc/Prefix/Prefix.h"
#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <filesystem>
#include <optional>

namespace fs = std::filesystem;

namespace gpucc::opencl {
namespace {

/// The loader reads one folder of drivers. Unless the user has named one, this
/// makes a folder with both the machine's drivers and the toolchain's PoCL.
class VendorFolder {
public:
  VendorFolder();
  VendorFolder(const VendorFolder &) = delete;
  VendorFolder &operator=(const VendorFolder &) = delete;
  ~VendorFolder();

private:
  std::string Path;
  /// An interrupt waits until the folder is gone.
  sigset_t BlockedBefore;
};

} // namespace

VendorFolder::VendorFolder() {
  pthread_sigmask(SIG_BLOCK, nullptr, &BlockedBefore);
  if (getenv("OCL_ICD_VENDORS") || getenv("OPENCL_VENDOR_PATH"))
    return;
  sigset_t Interrupts;
  sigemptyset(&Interrupts);
  for (int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
    sigaddset(&Interrupts, Signal);
  pthread_sigmask(SIG_BLOCK, &Interrupts, nullptr);
  std::error_code Ignored;
  std::string Pattern =
      fs::temp_directory_path(Ignored) / "gpucc-vendors-XXXXXX";
  if (!mkdtemp(Pattern.data()))
    return;
  Path = Pattern;
  for (const std::string &Folder :
       {std::string("/etc/OpenCL/vendors"), toolchainPath("vendors")})
    for (const fs::directory_entry &Driver :
         fs::directory_iterator(Folder, Ignored))
      fs::create_symlink(Driver.path(), Path / Driver.path().filename(),
                         Ignored);
  setenv("OCL_ICD_VENDORS", Path.c_str(), 1);
}

VendorFolder::~VendorFolder() {
  if (!Path.empty()) {
    unsetenv("OCL_ICD_VENDORS");
    std::error_code Ignored;
    fs::remove_all(Path, Ignored);
  }
  pthread_sigmask(SIG_SETMASK, &BlockedBefore, nullptr);
}

static Result<API> load() {
  void *Library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!Library)
    return Failure{std::string("cannot load the OpenCL ICD loader: ") +
                   dlerror()};
  API CL;
#define GPUCC_LOAD(Name)                                                       \
  CL.Name = reinterpret_cast<decltype(CL.Name)>(dlsym(Library, #Name));        \
  if (!CL.Name)                                                                \
    return Failure{"the OpenCL ICD loader is too old: it lacks " #Name};
  GPUCC_OPENCL_FUNCTIONS(GPUCC_LOAD)
  // The first call is the one that reads the drivers.
  VendorFolder Drivers;
  cl_uint Count = 0;
  CL.clGetPlatformIDs(0, nullptr, &Count);
  return CL;
}

/// Calls one of OpenCL's queries twice: for the size, then for the text.
template <typename Function, typename Object>
static std::string queryText(Function Query, Object Handle, cl_uint What) {
  size_t Size = 0;
  if (Query(Handle, What, 0, nullptr, &Size) != CL_SUCCESS)
    return "";
  std::string Text(Size, '\0');
  Query(Handle, What, Size, Text.data(), nullptr);
  Text.resize(strlen(Text.c_str()));
  return Text;
}

std::string Device::text(cl_device_info Query) const {
  return queryText(CL->clGetDeviceInfo, Handle, Query);
}

bool Device::takesSPIRV() const {
  return text(CL_DEVICE_IL_VERSION).find("SPIR-V") != std::string::npos;
}

Result<std::vector<Device>> findDevices(const std::string &Text) {
  static Result<API> Loaded = load();
  if (!Loaded)
    return Loaded.failure();
  const API &CL = *Loaded;

  cl_uint Count = 0;
  CL.clGetPlatformIDs(0, nullptr, &Count);
  std::vector<cl_platform_id> Platforms(Count);
  CL.clGetPlatformIDs(Count, Platforms.data(), nullptr);
  std::vector<Device> Devices;
  for (cl_platform_id Platform : Platforms) {
    if (CL.clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &Count) !=
        CL_SUCCESS)
      continue;
    std::vector<cl_device_id> Handles(Count);
    CL.clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, Count, Handles.data(),
                      nullptr);
    for (cl_device_id Handle : Handles)
      Devices.push_back(
          {&CL, Handle, queryText(CL.clGetDeviceInfo, Handle, CL_DEVICE_NAME),
           queryText(CL.clGetPlatformInfo, Platform, CL_PLATFORM_NAME)});
  }
  auto Rank = [](const Device &D) {
    return D.value<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU ? 0
           : D.isPoCL()                                                 ? 2
                                                                        : 1;
  };
  std::stable_sort(
      Devices.begin(), Devices.end(),
      [&](const Device &A, const Device &B) { return Rank(A) < Rank(B); });
  if (Devices.empty())
    return Failure{"there is no OpenCL device; install a driver, or PoCL to "
                   "run on the CPU "
                   "(OCL_ICD_VENDORS names the folder of its .icd file)"};

  std::vector<Device> Matching;
  std::string All;
  for (const Device &D : Devices) {
    std::string Label =
        D.Name + " (" + D.Platform + (D.isPoCL() ? ", PoCL)" : ")");
    if (strcasestr(Label.c_str(), Text.c_str()))
      Matching.push_back(D);
    All += "\n  " + Label;
  }
  if (Matching.empty())
    return Failure{"no OpenCL device matches '" + Text +
                   "'; the devices are:" + All};
  return Matching;
}

Result<Device> chooseDevice(const std::string &Text) {
  Result<std::vector<Device>> Devices = findDevices(Text);
  if (!Devices)
    return Devices.failure();
  for (const Device &D : *Devices)
    if (D.takesSPIRV())
      return D;
  return Failure{"'" + Devices->front().Name +
                 "' does not take SPIR-V; gpucc devices lists the others"};
}

std::string buildLog(const Device &D, cl_program Program) {
  auto Query = [&](cl_program Of, auto... Rest) {
    return D.CL->clGetProgramBuildInfo(Of, D.Handle, Rest...);
  };
  return queryText(Query, Program, CL_PROGRAM_BUILD_LOG);
}

std::string errorName(cl_int Code) {
#define GPUCC_NAME(Name)                                                       \
  {                                                                            \
    Name, #Name                                                                \
  }
  static constexpr std::pair<cl_int, const char *> Names[] = {
      GPUCC_NAME(CL_BUILD_PROGRAM_FAILURE),
      GPUCC_NAME(CL_IMAGE_FORMAT_NOT_SUPPORTED),
      GPUCC_NAME(CL_INVALID_ARG_SIZE),
      GPUCC_NAME(CL_INVALID_ARG_VALUE),
      GPUCC_NAME(CL_INVALID_BINARY),
      GPUCC_NAME(CL_INVALID_BUFFER_SIZE),
      GPUCC_NAME(CL_INVALID_GLOBAL_WORK_SIZE),
      GPUCC_NAME(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
      GPUCC_NAME(CL_INVALID_IMAGE_SIZE),
      GPUCC_NAME(CL_INVALID_KERNEL_ARGS),
      GPUCC_NAME(CL_INVALID_KERNEL_NAME),
      GPUCC_NAME(CL_INVALID_OPERATION),
      GPUCC_NAME(CL_INVALID_SPEC_ID),
      GPUCC_NAME(CL_INVALID_VALUE),
      GPUCC_NAME(CL_INVALID_WORK_GROUP_SIZE),
      GPUCC_NAME(CL_INVALID_WORK_ITEM_SIZE),
      GPUCC_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE),
      GPUCC_NAME(CL_OUT_OF_HOST_MEMORY),
      GPUCC_NAME(CL_OUT_OF_RESOURCES)};
  for (auto [Known, Name] : Names)
    if (Known == Code)
      return Name;
  return "OpenCL error " + std::to_string(Code);
}

} // namespace gpucc::opencl
