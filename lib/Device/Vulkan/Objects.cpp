#include "Objects.h"
#include "Formats.h"
#include <algorithm>
#include <cstring>

namespace gpucc::vulkan {

Objects::~Objects() {
  for (auto Release = Releases.rbegin(); Release != Releases.rend(); ++Release)
    (*Release)();
}

void Objects::check(VkResult Status, const std::string &Action) {
  std::string Complaints = std::exchange(VK.Complaints, {});
  if (Status != VK_SUCCESS || !Complaints.empty())
    throw LaunchError(
        "cannot " + Action + " on '" + Driver.Properties.deviceName +
        "': " + (Status ? errorName(Status) : "a validation layer objects") +
        Complaints);
}

VkDeviceMemory Objects::allocate(const VkMemoryRequirements &Needs,
                                 VkMemoryPropertyFlags Required) {
  VkPhysicalDeviceMemoryProperties Memory;
  VK.GetPhysicalDeviceMemoryProperties(Driver.Physical, &Memory);
  VkMemoryAllocateInfo Info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO};
  Info.allocationSize = Needs.size;
  // The device's own memory is faster, and the host can often map little of it.
  for (VkMemoryPropertyFlags Wanted :
       {Required | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, Required})
    for (uint32_t I = 0; I < Memory.memoryTypeCount; ++I) {
      Info.memoryTypeIndex = I;
      VkDeviceMemory Made = VK_NULL_HANDLE;
      if (Needs.memoryTypeBits >> I & 1 &&
          (Memory.memoryTypes[I].propertyFlags & Wanted) == Wanted &&
          VK.AllocateMemory(Driver.Handle, &Info, nullptr, &Made) ==
              VK_SUCCESS) {
        own(Made, VK.FreeMemory);
        return Made;
      }
    }
  check(VK_ERROR_OUT_OF_DEVICE_MEMORY,
        "allocate " + std::to_string(Needs.size) + " bytes");
  return VK_NULL_HANDLE;
}

Buffer Objects::buffer(std::string_view Contents, VkBufferUsageFlags Usage) {
  VkBufferCreateInfo Info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO};
  // A shader for a device without narrow storage works in whole words.
  Info.size = std::max<size_t>((Contents.size() + 3) / 4 * 4, 4);
  Info.usage = Usage;
  Buffer Made = {create(VK.CreateBuffer, VK.DestroyBuffer, Info, "a buffer")};
  VkMemoryRequirements Needs;
  VK.GetBufferMemoryRequirements(Driver.Handle, Made.Handle, &Needs);
  VkDeviceMemory Memory =
      allocate(Needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                          VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  check(VK.BindBufferMemory(Driver.Handle, Made.Handle, Memory, 0),
        "bind a buffer");
  void *Mapped = nullptr;
  check(VK.MapMemory(Driver.Handle, Memory, 0, VK_WHOLE_SIZE, 0, &Mapped),
        "map a buffer");
  Made.Bytes = static_cast<char *>(Mapped);
  std::fill(std::copy(Contents.begin(), Contents.end(), Made.Bytes),
            Made.Bytes + Info.size, 0);
  return Made;
}

static VkFormat vulkanFormat(const opencl::Argument &A) {
  if (const Format *F = formatOf(A))
    return F->Vulkan;
  throw LaunchError("Vulkan lacks the format of '" + A.Name + "'");
}

VkBufferView Objects::texelView(const Buffer &Texels, const opencl::Argument &A,
                                VkFormatFeatureFlags Use) {
  VkBufferViewCreateInfo Info = {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO};
  Info.buffer = Texels.Handle;
  Info.format = vulkanFormat(A);
  Info.range = A.Bytes.size();
  std::string What = "the image '" + A.Name + "'";
  VkFormatProperties Can;
  VK.GetPhysicalDeviceFormatProperties(Driver.Physical, Info.format, &Can);
  if (!(Can.bufferFeatures & Use))
    check(VK_ERROR_FORMAT_NOT_SUPPORTED, "create " + What);
  return create(VK.CreateBufferView, VK.DestroyBufferView, Info, What);
}

Image Objects::image(const opencl::Argument &A, VkImageUsageFlags Usage) {
  VkImageViewCreateInfo View = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO};
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): set below.
  VkImageCreateInfo Info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO};
  Info.extent = {uint32_t(A.Extent[0]), uint32_t(A.Extent[1]),
                 uint32_t(A.Extent[2])};
  Info.mipLevels = Info.arrayLayers = 1;
  switch (A.ImageType) {
  case CL_MEM_OBJECT_IMAGE1D:
    Info.imageType = VK_IMAGE_TYPE_1D;
    View.viewType = VK_IMAGE_VIEW_TYPE_1D;
    break;
  case CL_MEM_OBJECT_IMAGE1D_ARRAY:
    Info.imageType = VK_IMAGE_TYPE_1D;
    View.viewType = VK_IMAGE_VIEW_TYPE_1D_ARRAY;
    std::swap(Info.arrayLayers, Info.extent.height);
    break;
  case CL_MEM_OBJECT_IMAGE2D:
    Info.imageType = VK_IMAGE_TYPE_2D;
    View.viewType = VK_IMAGE_VIEW_TYPE_2D;
    break;
  case CL_MEM_OBJECT_IMAGE2D_ARRAY:
    Info.imageType = VK_IMAGE_TYPE_2D;
    View.viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    std::swap(Info.arrayLayers, Info.extent.depth);
    break;
  default:
    Info.imageType = VK_IMAGE_TYPE_3D;
    View.viewType = VK_IMAGE_VIEW_TYPE_3D;
  }
  Info.format = View.format = vulkanFormat(A);
  Info.samples = VK_SAMPLE_COUNT_1_BIT;
  Info.usage =
      Usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

  std::string What = "the image '" + A.Name + "'";
  VkImageFormatProperties Most;
  check(VK.GetPhysicalDeviceImageFormatProperties(Driver.Physical, Info.format,
                                                  Info.imageType, Info.tiling,
                                                  Info.usage, 0, &Most),
        "create " + What);
  if (Info.extent.width > Most.maxExtent.width ||
      Info.extent.height > Most.maxExtent.height ||
      Info.extent.depth > Most.maxExtent.depth ||
      Info.arrayLayers > Most.maxArrayLayers)
    throw LaunchError(What + " is too large for '" +
                      Driver.Properties.deviceName + "'");

  Image Made = {create(VK.CreateImage, VK.DestroyImage, Info, What)};
  VkMemoryRequirements Needs;
  VK.GetImageMemoryRequirements(Driver.Handle, Made.Handle, &Needs);
  check(VK.BindImageMemory(Driver.Handle, Made.Handle, allocate(Needs, 0), 0),
        "bind " + What);
  View.image = Made.Handle;
  View.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0,
                           Info.arrayLayers};
  Made.View = create(VK.CreateImageView, VK.DestroyImageView, View, What);
  Made.Staging = buffer(A.Bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                     VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  Made.Region.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0,
                                  Info.arrayLayers};
  Made.Region.imageExtent = Info.extent;
  return Made;
}

VkSampler Objects::sampler(uint32_t State) {
  uint32_t Addressing = State & SamplerAddressing;
  if (!(State & SamplerNormalized) && Addressing >= SamplerRepeat)
    throw LaunchError("a sampler that repeats needs normalised coordinates");
  VkSamplerCreateInfo Info = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
  Info.magFilter = Info.minFilter =
      State & SamplerLinear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  Info.addressModeU = Info.addressModeV = Info.addressModeW =
      Addressing == SamplerClamp    ? VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER
      : Addressing == SamplerRepeat ? VK_SAMPLER_ADDRESS_MODE_REPEAT
      : Addressing == SamplerMirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT
                                    : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  Info.borderColor = State & SamplerForIntegers
                         ? VK_BORDER_COLOR_INT_TRANSPARENT_BLACK
                         : VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK;
  Info.unnormalizedCoordinates = !(State & SamplerNormalized);
  return create(VK.CreateSampler, VK.DestroySampler, Info, "a sampler");
}

} // namespace gpucc::vulkan
