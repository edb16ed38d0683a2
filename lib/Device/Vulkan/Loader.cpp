// Opens the Vulkan loader, and finds its devices.

#include "Features.h"
#include "gpucc/Prefix/Prefix.h"
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <set>
#include <unistd.h>

namespace gpucc::vulkan {

static constexpr char HowToGetOne[] =
    "install your GPU's Vulkan driver, or Mesa's lavapipe to run on the CPU "
    "(mesa-lavapipe and libvulkan-loader on conda-forge, mesa-vulkan-drivers "
    "on Debian; VK_DRIVER_FILES names a driver's .json file)";

static VkBool32 noteComplaint(VkDebugUtilsMessageSeverityFlagBitsEXT,
                              VkDebugUtilsMessageTypeFlagsEXT,
                              const VkDebugUtilsMessengerCallbackDataEXT *Data,
                              void *Listener) {
  API &VK = *static_cast<API *>(Listener);
  if (VK.OnComplaint)
    VK.OnComplaint(Data->pMessage);
  else
    VK.Complaints += std::string("\n") + Data->pMessage;
  return VK_FALSE;
}

/// Unless the user has named the drivers, the toolchain's lavapipe joins the
/// machine's own, and its validation layers can be asked for.
static void offerToolchain() {
  auto Offer = [](const char *Variable, const char *Name) {
    if (std::string Path = toolchainPath(Name); access(Path.c_str(), R_OK) == 0)
      setenv(Variable, Path.c_str(), /*overwrite=*/0);
  };
  if (!getenv("VK_DRIVER_FILES") && !getenv("VK_ICD_FILENAMES"))
    Offer("VK_ADD_DRIVER_FILES", "vulkan/share/vulkan/icd.d");
  Offer("VK_ADD_LAYER_PATH", "vulkan/share/vulkan/explicit_layer.d");
}

/// With GPUCC_VULKAN_VERSION, a device is used as if it were older.
static Result<uint32_t> newestVersion() {
  const char *Text = getenv("GPUCC_VULKAN_VERSION");
  if (!Text || !*Text)
    return UINT32_MAX;
  for (unsigned Minor : {1, 2, 3})
    if (Text == "1." + std::to_string(Minor))
      return VK_MAKE_API_VERSION(0, 1, Minor, 0);
  return Failure{std::string("GPUCC_VULKAN_VERSION is '") + Text +
                 "'; it has to be 1.1, 1.2 or 1.3"};
}

static Result<> load(API &VK) {
  Result<uint32_t> Newest = newestVersion();
  if (!Newest)
    return Newest.failure();
  void *Library = dlopen(toolchainPath("vulkan/lib/libvulkan.so.1").c_str(),
                         RTLD_NOW | RTLD_LOCAL);
  if (!Library)
    Library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  auto Find = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
      Library ? dlsym(Library, "vkGetInstanceProcAddr") : nullptr);
  if (!Find)
    return Failure{std::string("cannot load the Vulkan loader: ") + dlerror() +
                   "; " + HowToGetOne};
#define GPUCC_FIND(Name)                                                       \
  reinterpret_cast<PFN_vk##Name>(Find(VK.Instance, "vk" #Name))

  VkApplicationInfo Application = {VK_STRUCTURE_TYPE_APPLICATION_INFO};
  Application.pApplicationName = "gpucc";
  Application.apiVersion = std::min(*Newest, VK_API_VERSION_1_3);
  // The loader itself provides this extension.
  const char *Debug = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  VkInstanceCreateInfo Info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  Info.pApplicationInfo = &Application;
  Info.enabledExtensionCount = 1;
  Info.ppEnabledExtensionNames = &Debug;
  if (VkResult Status =
          GPUCC_FIND(CreateInstance)(&Info, nullptr, &VK.Instance))
    return Failure{Status == VK_ERROR_INCOMPATIBLE_DRIVER
                       ? std::string("there is no Vulkan driver; ") +
                             HowToGetOne
                       : "cannot start Vulkan: " + errorName(Status)};

#define GPUCC_LOAD(Name)                                                       \
  VK.Name = GPUCC_FIND(Name);                                                  \
  if (!VK.Name)                                                                \
    return Failure{"the Vulkan loader is too old: it lacks vk" #Name};
  GPUCC_VULKAN_FUNCTIONS(GPUCC_LOAD)

  VkDebugUtilsMessengerCreateInfoEXT Listener = {
      VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT};
  Listener.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
  Listener.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
  Listener.pfnUserCallback = noteComplaint;
  Listener.pUserData = &VK;
  VkDebugUtilsMessengerEXT Messenger = VK_NULL_HANDLE;
  GPUCC_FIND(CreateDebugUtilsMessengerEXT)(VK.Instance, &Listener, nullptr,
                                           &Messenger);
  return {};
}

static Result<std::vector<Device>> devicesOf(API &VK, const std::string &Text) {
  std::vector<Device> Devices;
  std::set<std::string> Labels;
  for (VkPhysicalDevice Physical :
       enumerate<VkPhysicalDevice>(VK.EnumeratePhysicalDevices, VK.Instance)) {
    auto Driver = std::make_shared<Connection>(VK, Physical);
    VK.GetPhysicalDeviceProperties(Physical, &Driver->Properties);
    uint32_t &Version = Driver->Properties.apiVersion;
    Version = std::min(Version, *newestVersion());
    if (Version < VK_API_VERSION_1_1)
      continue;
    DeviceProfile Profile = Driver->query();
    bool IsLavapipe = Profile.Platform == "llvmpipe";
    std::string Label = Profile.Name + " (" + Profile.Platform +
                        (IsLavapipe ? ", lavapipe" : "") + ", Vulkan)";
    // The machine may have the toolchain's driver too.
    bool IsRepeat = !Labels.insert(Label).second && IsLavapipe;
    if (!IsRepeat && strcasestr(Label.c_str(), Text.c_str()))
      Devices.push_back({std::move(Profile), std::move(Driver)});
  }
  if (Labels.empty())
    return Failure{
        std::string("there is no device with Vulkan 1.1 or later; ") +
        HowToGetOne};
  if (Devices.empty()) {
    std::string Message =
        "no Vulkan device matches '" + Text + "'; the devices are:";
    for (const std::string &Label : Labels)
      Message += "\n  " + Label;
    return Failure{Message};
  }
  auto Rank = [](const Device &D) {
    VkPhysicalDeviceType Type = D.Driver->Properties.deviceType;
    return Type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 0
           : Type == VK_PHYSICAL_DEVICE_TYPE_CPU        ? 2
                                                        : 1;
  };
  std::stable_sort(
      Devices.begin(), Devices.end(),
      [&](const Device &A, const Device &B) { return Rank(A) < Rank(B); });
  return Devices;
}

Result<std::vector<Device>> findDevices(const std::string &Text) {
  // An instance lives as long as the process.
  static API &VK = *new API;
  static const Result<> &Loaded = *new Result<>([] {
    offerToolchain();
    return load(VK);
  }());
  return Loaded ? devicesOf(VK, Text) : Loaded.failure();
}

Result<std::vector<Device>> findGPUs(const std::string &Text) {
  constexpr char Filter[] = "VK_LOADER_DRIVERS_DISABLE";
  // Whoever has set one of these gets what it asks for.
  for (const char *Variable :
       {Filter, "VK_LOADER_DRIVERS_SELECT", "VK_DRIVER_FILES",
        "VK_ICD_FILENAMES", "VK_ADD_DRIVER_FILES", "VK_INSTANCE_LAYERS"})
    if (getenv(Variable))
      return findDevices(Text);
  static API &VK = *new API;
  static const Result<> &Loaded = *new Result<>([&] {
    setenv(Filter, "lvp_*", /*overwrite=*/0);
    Result<> Outcome = load(VK);
    unsetenv(Filter);
    return Outcome;
  }());
  return Loaded ? devicesOf(VK, Text) : Loaded.failure();
}

VkResult Connection::open(const DeviceProfile &Offered,
                          const DeviceProfile::Names &Wanted) {
  if (Handle && Enabled == Wanted)
    return VK_SUCCESS;
  if (Handle)
    VK.DestroyDevice(std::exchange(Handle, nullptr), nullptr);
  Enabled = Wanted;
  std::vector<const char *> Names;
  for (const std::string &Name : Wanted)
    if (Offered.Extensions.count(Name))
      Names.push_back(Name.c_str());
  Features Chosen([&](const char *Extension, unsigned Release) {
    return Offered.Release >= Release ||
           (Offered.has(Extension) && Wanted.count(Extension));
  });
  for (auto [Name, Flag] : Chosen.Flags)
    *Flag = Offered.has(Name) && Wanted.count(Name);

  auto Families = enumerate<VkQueueFamilyProperties>(
      VK.GetPhysicalDeviceQueueFamilyProperties, Physical);
  auto Family = std::find_if(Families.begin(), Families.end(), [](auto &F) {
    return F.queueFlags & VK_QUEUE_COMPUTE_BIT;
  });
  if (Family == Families.end())
    return VK_ERROR_FEATURE_NOT_PRESENT;
  QueueFamily = Family - Families.begin();
  TimestampBits = Family->timestampValidBits;

  float Priority = 1;
  VkDeviceQueueCreateInfo Queues = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO};
  Queues.queueFamilyIndex = QueueFamily;
  Queues.queueCount = 1;
  Queues.pQueuePriorities = &Priority;
  VkDeviceCreateInfo Info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                             Chosen.head()};
  Info.queueCreateInfoCount = 1;
  Info.pQueueCreateInfos = &Queues;
  Info.enabledExtensionCount = Names.size();
  Info.ppEnabledExtensionNames = Names.data();
  VkResult Status = VK.CreateDevice(Physical, &Info, nullptr, &Handle);
  if (Status == VK_SUCCESS)
    VK.GetDeviceQueue(Handle, QueueFamily, 0, &Queue);
  return Status;
}

Connection::~Connection() {
  if (Handle)
    VK.DestroyDevice(Handle, nullptr);
}

std::string errorName(VkResult Code) {
  switch (Code) {
#define GPUCC_NAME(Name)                                                       \
  case Name:                                                                   \
    return #Name;
    GPUCC_NAME(VK_ERROR_DEVICE_LOST)
    GPUCC_NAME(VK_ERROR_EXTENSION_NOT_PRESENT)
    GPUCC_NAME(VK_ERROR_FEATURE_NOT_PRESENT)
    GPUCC_NAME(VK_ERROR_FORMAT_NOT_SUPPORTED)
    GPUCC_NAME(VK_ERROR_INITIALIZATION_FAILED)
    GPUCC_NAME(VK_ERROR_LAYER_NOT_PRESENT)
    GPUCC_NAME(VK_ERROR_MEMORY_MAP_FAILED)
    GPUCC_NAME(VK_ERROR_OUT_OF_DEVICE_MEMORY)
    GPUCC_NAME(VK_ERROR_OUT_OF_HOST_MEMORY)
    GPUCC_NAME(VK_ERROR_TOO_MANY_OBJECTS)
    GPUCC_NAME(VK_ERROR_UNKNOWN)
  default:
    return "error " + std::to_string(Code);
  }
}

} // namespace gpucc::vulkan
