// Joins the loader's chain, and describes the device.

#include "Layer.h"
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <utility>

namespace discrete {

Functions Next;
static PFN_vkGetInstanceProcAddr FindNext;
static constexpr char Placed[] = "VK_EXT_map_memory_placed";

std::string option(const char *Name) {
  const char *Value = getenv((std::string("DISCRETE_") + Name).c_str());
  return Value ? Value : "";
}

uint64_t number(const char *Name, uint64_t Otherwise) {
  std::string Text = option(Name);
  return Text.empty() ? Otherwise : std::stoull(Text, nullptr, 0);
}

void trace(const std::string &Event) {
  if (number("TRACE", 0))
    fprintf(stderr, "layer: %s\n", Event.c_str());
}

VkResult fault(const std::string &Call) {
  static std::atomic<int> Calls = 0;
  std::string Name;
  int First = 0, Code = 0;
  std::istringstream(option("FAIL")) >> Name >> First >> Code;
  return Name == Call && ++Calls >= First ? VkResult(Code) : VK_SUCCESS;
}

void refuse(const char *Misuse) {
  fprintf(stderr, "layer: %s\n", Misuse);
  abort();
}

static bool isHidden(const std::string &Name) {
  return (" " + option("HIDE") + " ").find(" " + Name + " ") != Name.npos;
}

static void makeDiscrete(VkPhysicalDeviceProperties &P) {
  P.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  snprintf(P.deviceName, sizeof P.deviceName, "Discrete GPU");
  for (uint32_t &Most : P.limits.maxComputeWorkGroupCount)
    Most = number("GROUPS", Most);
}

void GetPhysicalDeviceProperties(VkPhysicalDevice D,
                                 VkPhysicalDeviceProperties *P) {
  Next.GetPhysicalDeviceProperties(D, P);
  makeDiscrete(*P);
}

#define FIND(Struct, Type, Head)                                               \
  find<VkPhysicalDevice##Struct>(Head, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##Type)

void GetPhysicalDeviceProperties2(VkPhysicalDevice D,
                                  VkPhysicalDeviceProperties2 *P) {
  Next.GetPhysicalDeviceProperties2(D, P);
  makeDiscrete(P->properties);
  if (auto *Maps = FIND(MapMemoryPlacedPropertiesEXT,
                        MAP_MEMORY_PLACED_PROPERTIES_EXT, P))
    Maps->minPlacedMemoryMapAlignment = 4096;
  if (auto *Memory = FIND(Maintenance3Properties, MAINTENANCE_3_PROPERTIES, P))
    Memory->maxMemoryAllocationSize = HeapBytes;
  if (auto *All = FIND(Vulkan11Properties, VULKAN_1_1_PROPERTIES, P))
    All->maxMemoryAllocationSize = HeapBytes;
  if (auto *Buffers = FIND(Maintenance4Properties, MAINTENANCE_4_PROPERTIES, P))
    Buffers->maxBufferSize = HeapBytes;
  if (auto *All = FIND(Vulkan13Properties, VULKAN_1_3_PROPERTIES, P))
    All->maxBufferSize = HeapBytes;
  std::string UUID = option("UUID");
  if (auto *Ids = FIND(IDProperties, ID_PROPERTIES, P))
    for (size_t I = 0; I < std::min<size_t>(UUID.size() / 2, VK_UUID_SIZE); ++I)
      Ids->deviceUUID[I] = std::stoi(UUID.substr(2 * I, 2), nullptr, 16);
}

void GetPhysicalDeviceFeatures2(VkPhysicalDevice D,
                                VkPhysicalDeviceFeatures2 *F) {
  Next.GetPhysicalDeviceFeatures2(D, F);
  F->features.shaderFloat64 &= !isHidden("shaderFloat64");
  if (auto *Addresses =
          FIND(BufferDeviceAddressFeatures, BUFFER_DEVICE_ADDRESS_FEATURES, F))
    Addresses->bufferDeviceAddress &= !isHidden("bufferDeviceAddress");
  if (auto *Maps =
          FIND(MapMemoryPlacedFeaturesEXT, MAP_MEMORY_PLACED_FEATURES_EXT, F))
    Maps->memoryMapPlaced = !isHidden(Placed);
}

VkResult EnumerateDeviceExtensionProperties(VkPhysicalDevice D,
                                            const char *Layer, uint32_t *Count,
                                            VkExtensionProperties *Out) {
  uint32_t Size = 1024;
  std::vector<VkExtensionProperties> All(Size);
  Next.EnumerateDeviceExtensionProperties(D, Layer, &Size, All.data());
  All.resize(Size);
  auto Remove = [&](auto Test) {
    All.erase(std::remove_if(All.begin(), All.end(), Test), All.end());
  };
  Remove([](auto &E) { return !strcmp(E.extensionName, Placed); });
  if (!Layer)
    memcpy(All.emplace_back(VkExtensionProperties{{}, 1}).extensionName, Placed,
           sizeof Placed);
  Remove([](auto &E) { return isHidden(E.extensionName); });

  *Count = Out ? std::min<size_t>(*Count, All.size()) : All.size();
  if (Out)
    std::copy_n(All.begin(), *Count, Out);
  return *Count < All.size() ? VK_INCOMPLETE : VK_SUCCESS;
}

/// The loader's link to the layer below, which is then taken off the list.
template <typename T>
static auto *takeLink(const void *Chain, VkStructureType Type) {
  T *Info = find<T>(Chain, Type);
  while (Info->function != VK_LAYER_LINK_INFO)
    Info = find<T>(Info->pNext, Type);
  auto *Link = Info->u.pLayerInfo;
  Info->u.pLayerInfo = Link->pNext;
  return Link;
}

static VkResult createInstance(const VkInstanceCreateInfo *Info,
                               const VkAllocationCallbacks *Allocator,
                               VkInstance *Made) {
  FindNext = takeLink<VkLayerInstanceCreateInfo>(
                 Info, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                 ->pfnNextGetInstanceProcAddr;
  if (VkResult Status = reinterpret_cast<PFN_vkCreateInstance>(
          FindNext(nullptr, "vkCreateInstance"))(Info, Allocator, Made))
    return Status;
#define LOAD_FOR_INSTANCE(Name)                                                \
  Next.Name = reinterpret_cast<PFN_vk##Name>(FindNext(*Made, "vk" #Name));
  DISCRETE_INSTANCE_FUNCTIONS(LOAD_FOR_INSTANCE)
  return VK_SUCCESS;
}

VkResult CreateDevice(VkPhysicalDevice D, const VkDeviceCreateInfo *Given,
                      const VkAllocationCallbacks *Allocator, VkDevice *Made) {
  PFN_vkGetDeviceProcAddr Find =
      takeLink<VkLayerDeviceCreateInfo>(
          Given, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
          ->pfnNextGetDeviceProcAddr;
  // The layer imports all memory, and does the placing itself.
  std::vector<const char *> Names = {"VK_EXT_external_memory_host"};
  for (uint32_t I = 0; I < Given->enabledExtensionCount; ++I)
    if (const char *Name = Given->ppEnabledExtensionNames[I];
        strcmp(Name, Placed) != 0 && strcmp(Name, Names[0]) != 0)
      Names.push_back(Name);
  VkDeviceCreateInfo Info = *Given;
  Info.enabledExtensionCount = Names.size();
  Info.ppEnabledExtensionNames = Names.data();
  auto *Maps =
      FIND(MapMemoryPlacedFeaturesEXT, MAP_MEMORY_PLACED_FEATURES_EXT, Given);
  VkBool32 Places = Maps && std::exchange(Maps->memoryMapPlaced, VK_FALSE);
  VkResult Status = Next.CreateDevice(D, &Info, Allocator, Made);
  if (Maps)
    Maps->memoryMapPlaced = Places;
  if (Status != VK_SUCCESS)
    return Status;
#define LOAD_FOR_DEVICE(Name)                                                  \
  Next.Name = reinterpret_cast<PFN_vk##Name>(Find(*Made, "vk" #Name));
  DISCRETE_DEVICE_FUNCTIONS(LOAD_FOR_DEVICE)
  Next.GetDeviceProcAddr = Find;
  return VK_SUCCESS;
}

#define OFFER(Function)                                                        \
  if (!strcmp(Name, "vk" #Function))                                           \
    return reinterpret_cast<PFN_vkVoidFunction>(Function);

PFN_vkVoidFunction GetDeviceProcAddr(VkDevice D, const char *Name) {
  DISCRETE_DEVICE_FUNCTIONS(OFFER)
  return Next.GetDeviceProcAddr(D, Name);
}

static PFN_vkVoidFunction GetInstanceProcAddr(VkInstance I, const char *Name) {
  if (!strcmp(Name, "vkCreateInstance"))
    return reinterpret_cast<PFN_vkVoidFunction>(createInstance);
  OFFER(GetInstanceProcAddr)
  DISCRETE_INSTANCE_FUNCTIONS(OFFER)
  DISCRETE_DEVICE_FUNCTIONS(OFFER)
  return FindNext ? FindNext(I, Name) : nullptr;
}

} // namespace discrete

extern "C" VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *Interface) {
  Interface->loaderLayerInterfaceVersion = 2;
  Interface->pfnGetInstanceProcAddr = discrete::GetInstanceProcAddr;
  Interface->pfnGetDeviceProcAddr = discrete::GetDeviceProcAddr;
  Interface->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
