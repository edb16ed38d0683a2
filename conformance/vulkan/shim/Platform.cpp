// One platform with one device, and its memory objects.

#include "Shim.h"
#include <cstring>
#include <iostream>

using namespace shim;

namespace {

/// The last three parameters of a query.
struct Answer {
  size_t Room;
  void *Value;
  size_t *Size;

  cl_int bytes(const void *Data, size_t Length) const {
    if (Size)
      *Size = Length;
    if (Value && Length > Room)
      return CL_INVALID_VALUE;
    if (Value)
      memcpy(Value, Data, Length);
    return CL_SUCCESS;
  }
  cl_int text(const char *Text) const { return bytes(Text, strlen(Text) + 1); }
  template <typename T> cl_int number(T Number) const {
    return bytes(&Number, sizeof Number);
  }
};

template <typename Handle> cl_int listOne(Handle *List, cl_uint *Count) {
  if (List)
    *List = token<Handle>();
  if (Count)
    *Count = 1;
  return CL_SUCCESS;
}

size_t pixelBytes(const cl_image_format &Format) {
  size_t Channels = Format.image_channel_order == CL_R    ? 1
                    : Format.image_channel_order == CL_RG ? 2
                                                          : 4;
  switch (Format.image_channel_data_type) {
  case CL_FLOAT:
  case CL_SIGNED_INT32:
  case CL_UNSIGNED_INT32:
    return 4 * Channels;
  case CL_SIGNED_INT8:
  case CL_UNSIGNED_INT8:
  case CL_SNORM_INT8:
  case CL_UNORM_INT8:
    return Channels;
  default:
    return 2 * Channels;
  }
}

std::string extensions(const gpucc::DeviceProfile &Device) {
  std::string Names =
      "cl_khr_byte_addressable_store "
      "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
      "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics";
  for (auto [Feature, Brings] :
       {std::pair("shaderFloat16", " cl_khr_fp16"),
        {"shaderFloat64", " cl_khr_fp64"},
        {"shaderBufferInt64Atomics",
         " cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"},
        {"shaderStorageImageWriteWithoutFormat", " cl_khr_3d_image_writes"}})
    if (Device.has(Feature))
      Names += Brings;
  return Names;
}

} // namespace

const gpucc::vulkan::Device *shim::device() {
  const char *Named = getenv("GPUCC_DEVICE");
  static auto &Devices =
      *new auto(gpucc::vulkan::findDevices(Named ? Named : ""));
  if (Devices)
    return Devices->data();
  std::cerr << Devices.failure().Message << '\n';
  return nullptr;
}

extern "C" {

cl_int clGetPlatformIDs(cl_uint, cl_platform_id *List, cl_uint *Count) {
  return listOne(List, Count);
}

cl_int clGetDeviceIDs(cl_platform_id, cl_device_type, cl_uint,
                      cl_device_id *List, cl_uint *Count) {
  return device() ? listOne(List, Count) : CL_DEVICE_NOT_FOUND;
}

cl_int clGetPlatformInfo(cl_platform_id, cl_platform_info What, size_t Room,
                         void *Value, size_t *Size) {
  return Answer{Room, Value, Size}.text(
      What == CL_PLATFORM_VERSION ? "OpenCL 2.0 " : "gpucc");
}

cl_int clGetDeviceInfo(cl_device_id, cl_device_info What, size_t Room,
                       void *Value, size_t *Size) {
  const gpucc::DeviceProfile &Device = device()->Profile;
  Answer Give = {Room, Value, Size};
  switch (What) {
  case CL_DEVICE_NAME:
    return Give.text(Device.Name.c_str());
  case CL_DEVICE_VERSION:
    return Give.text("OpenCL 2.0 ");
  case CL_DEVICE_OPENCL_C_VERSION:
    return Give.text("OpenCL C 2.0 ");
  case CL_DEVICE_EXTENSIONS:
    return Give.text(extensions(Device).c_str());
  case CL_DEVICE_IMAGE_SUPPORT:
    return Give.number(cl_bool(CL_TRUE));
  case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    return Give.number(Device.Limits.at("maxComputeWorkGroupInvocations"));
  case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS:
    return Give.number(cl_uint(3));
  case CL_DEVICE_MAX_WORK_ITEM_SIZES:
    return Give.number(
        std::array<size_t, 3>{Device.Limits.at("maxComputeWorkGroupSizeX"),
                              Device.Limits.at("maxComputeWorkGroupSizeY"),
                              Device.Limits.at("maxComputeWorkGroupSizeZ")});
  default:
    return CL_INVALID_VALUE;
  }
}

cl_context
clCreateContext(const cl_context_properties *, cl_uint, const cl_device_id *,
                void(CL_CALLBACK *)(const char *, const void *, size_t, void *),
                void *, cl_int *Status) {
  return created<cl_context>(token<void *>(), Status);
}

cl_command_queue clCreateCommandQueue(cl_context, cl_device_id,
                                      cl_command_queue_properties,
                                      cl_int *Status) {
  return created<cl_command_queue>(token<void *>(), Status);
}

cl_mem clCreateBuffer(cl_context, cl_mem_flags, size_t Size, void *Contents,
                      cl_int *Status) {
  auto *New = new Object{Object::Buffer};
  New->Bytes = Contents ? std::string(static_cast<char *>(Contents), Size)
                        : std::string(Size, '\0');
  return created<cl_mem>(New, Status);
}

cl_mem clCreateImage(cl_context Context, cl_mem_flags Flags,
                     const cl_image_format *Format, const cl_image_desc *Shape,
                     void *Contents, cl_int *Status) {
  std::array<size_t, 3> Extent = {1, 1, 1};
  size_t Size = pixelBytes(*Format), Count = 0;
  for (size_t Length : {Shape->image_width, Shape->image_height,
                        Shape->image_depth, Shape->image_array_size})
    if (Length && Count < 3)
      Size *= Extent[Count++] = Length;
  cl_mem Handle = clCreateBuffer(Context, Flags, Size, Contents, Status);
  Object &New = objectOf(Handle);
  New.ImageType = Shape->image_type;
  New.ImageFormat = *Format;
  New.Extent = Extent;
  return Handle;
}

cl_int clGetImageInfo(cl_mem Image, cl_image_info What, size_t Room,
                      void *Value, size_t *Size) {
  if (What < CL_IMAGE_WIDTH || What > CL_IMAGE_DEPTH)
    return CL_INVALID_VALUE;
  return Answer{Room, Value, Size}.number(
      objectOf(Image).Extent[What - CL_IMAGE_WIDTH]);
}

cl_int clGetMemObjectInfo(cl_mem Memory, cl_mem_info What, size_t Room,
                          void *Value, size_t *Size) {
  Answer Give = {Room, Value, Size};
  return What == CL_MEM_TYPE   ? Give.number(objectOf(Memory).ImageType)
         : What == CL_MEM_SIZE ? Give.number(objectOf(Memory).Bytes.size())
                               : CL_INVALID_VALUE;
}

cl_sampler clCreateSampler(cl_context, cl_bool Normalized,
                           cl_addressing_mode Addressing, cl_filter_mode Filter,
                           cl_int *Status) {
  auto *New = new Object{Object::Sampler};
  New->NormalizedCoordinates = Normalized;
  New->Addressing = Addressing;
  New->Filter = Filter;
  return created<cl_sampler>(New, Status);
}

cl_int clEnqueueReadBuffer(cl_command_queue, cl_mem Memory, cl_bool,
                           size_t Offset, size_t Size, void *To, cl_uint,
                           const cl_event *, cl_event *Done) {
  objectOf(Memory).Bytes.copy(static_cast<char *>(To), Size, Offset);
  return finished(Done);
}

cl_int clEnqueueWriteBuffer(cl_command_queue, cl_mem Memory, cl_bool,
                            size_t Offset, size_t Size, const void *From,
                            cl_uint, const cl_event *, cl_event *Done) {
  objectOf(Memory).Bytes.replace(Offset, Size, static_cast<const char *>(From),
                                 Size);
  return finished(Done);
}

// Images are copied only as a whole.

cl_int clEnqueueReadImage(cl_command_queue Queue, cl_mem Image, cl_bool,
                          const size_t *, const size_t *, size_t, size_t,
                          void *To, cl_uint, const cl_event *, cl_event *Done) {
  return clEnqueueReadBuffer(Queue, Image, CL_TRUE, 0,
                             objectOf(Image).Bytes.size(), To, 0, nullptr,
                             Done);
}

cl_int clEnqueueWriteImage(cl_command_queue Queue, cl_mem Image, cl_bool,
                           const size_t *, const size_t *, size_t, size_t,
                           const void *From, cl_uint, const cl_event *,
                           cl_event *Done) {
  return clEnqueueWriteBuffer(Queue, Image, CL_TRUE, 0,
                              objectOf(Image).Bytes.size(), From, 0, nullptr,
                              Done);
}

cl_int clGetEventProfilingInfo(cl_event, cl_profiling_info, size_t Room,
                               void *Value, size_t *Size) {
  return Answer{Room, Value, Size}.number(cl_ulong(0));
}

cl_int clFinish(cl_command_queue) { return CL_SUCCESS; }
cl_int clWaitForEvents(cl_uint, const cl_event *) { return CL_SUCCESS; }
cl_int clRetainKernel(cl_kernel) { return CL_SUCCESS; }
cl_int clReleaseCommandQueue(cl_command_queue) { return CL_SUCCESS; }
cl_int clReleaseContext(cl_context) { return CL_SUCCESS; }
cl_int clReleaseEvent(cl_event) { return CL_SUCCESS; }
cl_int clReleaseKernel(cl_kernel) { return CL_SUCCESS; }
cl_int clReleaseProgram(cl_program) { return CL_SUCCESS; }
cl_int clReleaseSampler(cl_sampler) { return CL_SUCCESS; }

cl_int clReleaseMemObject(cl_mem Memory) {
  if (Memory)
    objectOf(Memory).Bytes = std::string();
  return CL_SUCCESS;
}
}
