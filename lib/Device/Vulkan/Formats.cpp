#include "Formats.h"
#include "Grid.h"

namespace gpucc::vulkan {

const std::vector<Format> &formats() {
#define GPUCC_FORMAT(Order, Type, Name) Format{{Order, Type}, Name, #Name}
#define GPUCC_FORMATS(Type, Bits, Kind)                                        \
  GPUCC_FORMAT(CL_R, Type, VK_FORMAT_R##Bits##_##Kind),                        \
      GPUCC_FORMAT(CL_RG, Type, VK_FORMAT_R##Bits##G##Bits##_##Kind),          \
      GPUCC_FORMAT(CL_RGBA, Type,                                              \
                   VK_FORMAT_R##Bits##G##Bits##B##Bits##A##Bits##_##Kind)
  static const std::vector<Format> All = {
      GPUCC_FORMATS(CL_FLOAT, 32, SFLOAT),
      GPUCC_FORMATS(CL_HALF_FLOAT, 16, SFLOAT),
      GPUCC_FORMATS(CL_UNSIGNED_INT8, 8, UINT),
      GPUCC_FORMATS(CL_UNSIGNED_INT16, 16, UINT),
      GPUCC_FORMATS(CL_UNSIGNED_INT32, 32, UINT),
      GPUCC_FORMATS(CL_SIGNED_INT8, 8, SINT),
      GPUCC_FORMATS(CL_SIGNED_INT16, 16, SINT),
      GPUCC_FORMATS(CL_SIGNED_INT32, 32, SINT),
      GPUCC_FORMATS(CL_UNORM_INT8, 8, UNORM),
      GPUCC_FORMATS(CL_UNORM_INT16, 16, UNORM),
      GPUCC_FORMATS(CL_SNORM_INT8, 8, SNORM),
      GPUCC_FORMATS(CL_SNORM_INT16, 16, SNORM)};
  return All;
}

const Format *formatOf(const opencl::Argument &Image) {
  const cl_image_format &Own = Image.ImageFormat;
  for (const Format &F : formats())
    if (F.OpenCL.image_channel_order == Own.image_channel_order &&
        F.OpenCL.image_channel_data_type == Own.image_channel_data_type)
      return &F;
  return nullptr;
}

static bool isFiltered(const FittedModule::EntryPoint &Entry,
                       const FunctionInterface &Kernel,
                       const opencl::Launch &What, DescriptorSlot Image) {
  auto Samplers = Entry.SamplersOfImages.find(Image);
  if (Samplers == Entry.SamplersOfImages.end())
    return false;
  uint32_t States = 0;
  for (const ConstantSampler &Sampler : Kernel.Samplers)
    if (Samplers->second.count(Sampler.Slot))
      States |= Sampler.State;
  for (size_t I = 0; I < Kernel.Arguments.size(); ++I)
    if (const Resource &Bound = *Kernel.Arguments[I].Bound;
        Bound.Kind == ResourceKind::Sampler &&
        Samplers->second.count(Bound.Slot))
      States |= samplerState(What.Arguments[I]);
  return States & SamplerLinear;
}

Result<> checkImages(const FittedModule &Code, const FunctionInterface &Kernel,
                     const opencl::Launch &What, const DeviceProfile &Device) {
  auto Entry = Code.Entries.find(Kernel.Symbol);
  if (Entry == Code.Entries.end())
    return Failure{"the module lacks the kernel '" + Kernel.Name + "'"};
  auto MaxTexels = Device.Limits.find("maxTexelBufferElements");
  for (size_t I = 0; I < Kernel.Arguments.size(); ++I) {
    const Resource &Bound = *Kernel.Arguments[I].Bound;
    const opencl::Argument &A = What.Arguments[I];
    std::string Image = "the image '" + Kernel.Arguments[I].Name + "'",
                Whose = "the device '" + Device.Name + "'";
    if ((Bound.Kind == ResourceKind::UniformTexelBuffer ||
         Bound.Kind == ResourceKind::StorageTexelBuffer) &&
        MaxTexels != Device.Limits.end() && A.Extent[0] > MaxTexels->second)
      return Failure{Image + " has " + std::to_string(A.Extent[0]) +
                     " pixels, and " + Whose + " allows " +
                     std::to_string(MaxTexels->second) + " (" +
                     MaxTexels->first + ")"};
    if (const Format *F = formatOf(A);
        F && Bound.Kind == ResourceKind::SampledImage &&
        Device.FilteredFormats && !Device.FilteredFormats->count(F->Name) &&
        isFiltered(Entry->second, Kernel, What, Bound.Slot))
      return Failure{Image + " is read through a linear sampler, and " + Whose +
                     " cannot filter " + F->Name};
  }
  return {};
}

} // namespace gpucc::vulkan
