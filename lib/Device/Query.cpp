// Asks an OpenCL device what it offers.

#include "gpucc/Device/OpenCL.h"
#include "gpucc/Device/Profile.h"
#include <CL/cl_ext.h>
#include <algorithm>
#include <iterator>
#include <sstream>

namespace gpucc::opencl {

template <typename T>
static std::vector<T> listOf(const Device &D, cl_device_info Query) {
  size_t Size = 0;
  D.CL->clGetDeviceInfo(D.Handle, Query, 0, nullptr, &Size);
  std::vector<T> Items(Size / sizeof(T));
  if (D.CL->clGetDeviceInfo(D.Handle, Query, Size,
                            static_cast<void *>(Items.data()),
                            nullptr) != CL_SUCCESS)
    Items.clear();
  return Items;
}

static DeviceProfile::Names wordsOf(const std::string &Text) {
  std::istringstream Words(Text);
  return {std::istream_iterator<std::string>(Words), {}};
}

/// Before OpenCL 3.0 a device lists no features, and they follow from the rest.
/// Nor do all list the scopes of their clocks.
static void inferFeatures(const Device &D, DeviceProfile &P) {
  auto AddIf = [&](bool Has, const char *Features) {
    if (Has)
      P.Features.merge(wordsOf(Features));
  };
  bool HasImages = D.value<cl_bool>(CL_DEVICE_IMAGE_SUPPORT);
  AddIf(HasImages, "__opencl_c_images");
  AddIf(P.has("cl_khr_fp64"), "__opencl_c_fp64");
  AddIf(P.has("cl_khr_3d_image_writes") && HasImages,
        "__opencl_c_3d_image_writes");
  AddIf(!P.IsEmbedded || P.has("cles_khr_int64"), "__opencl_c_int64");
  auto Clocks =
      P.has("cl_khr_kernel_clock")
          ? D.value<cl_bitfield>(CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR)
          : 0;
  AddIf(Clocks & CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR,
        "__opencl_c_kernel_clock_scope_device");
  AddIf(Clocks & CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR,
        "__opencl_c_kernel_clock_scope_work_group");
  AddIf(Clocks & CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR,
        "__opencl_c_kernel_clock_scope_sub_group");
  if (P.Release < 200 || P.Release >= 300)
    return;
  AddIf(HasImages, "__opencl_c_read_write_images");
  AddIf(P.Release >= 210 || P.has("cl_khr_subgroups"), "__opencl_c_subgroups");
  AddIf(true,
        "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst "
        "__opencl_c_atomic_scope_all_devices __opencl_c_atomic_scope_device "
        "__opencl_c_device_enqueue __opencl_c_generic_address_space "
        "__opencl_c_pipes "
        "__opencl_c_program_scope_global_variables "
        "__opencl_c_work_group_collective_functions");
}

DeviceProfile profileOf(const Device &D) {
  DeviceProfile P = {D.Name, D.Platform};
  // "OpenCL 3.0 <the vendor's text>"
  std::istringstream Version(D.text(CL_DEVICE_VERSION));
  std::string Word;
  unsigned Major = 1, Minor = 0;
  char Dot = 0;
  Version >> Word >> Major >> Dot >> Minor;
  P.Release = 100 * Major + 10 * Minor;
  P.IsEmbedded = D.text(CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE";
  P.AddressBits = D.value<cl_uint>(CL_DEVICE_ADDRESS_BITS);
  P.MaxArgumentBytes = D.value<size_t>(CL_DEVICE_MAX_PARAMETER_SIZE);
  for (unsigned I = 0; I <= 6; ++I)
    if (wordsOf(D.text(CL_DEVICE_IL_VERSION))
            .count("SPIR-V_1." + std::to_string(I)))
      P.SPIRVMinor = I;

  P.Extensions = wordsOf(D.text(CL_DEVICE_EXTENSIONS));
  for (const cl_name_version &Feature :
       listOf<cl_name_version>(D, CL_DEVICE_OPENCL_C_FEATURES))
    P.Features.insert(Feature.name);
  inferFeatures(D, P);
  if (P.has("cl_khr_spirv_queries"))
    for (const char *Name :
         listOf<const char *>(D, CL_DEVICE_SPIRV_EXTENSIONS_KHR))
      P.SPIRVExtensions.insert(Name);
  return P;
}

bool roundsCorrectly(const Device &D) {
  return D.value<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
         CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
}

std::string optionsFor(const Device &D, BuildOptions Options) {
  if (!roundsCorrectly(D))
    Options.erase(option::RoundCorrectly);
  unsigned Release = profileOf(D).Release;
  auto Versions = listOf<cl_name_version>(D, CL_DEVICE_OPENCL_C_ALL_VERSIONS);
  bool Has2 = Release < 300 || std::any_of(
                                   Versions.begin(), Versions.end(),
                                   [](const cl_name_version &V) {
                                     return CL_VERSION_MAJOR(V.version) == 2;
                                   });
  bool Wants2 = Options.erase(option::OpenCLC2);
  bool Wants3 = Options.erase(option::OpenCLC3);
  if (Release < 200)
    Options.erase(option::WholeGroups);
  else if (Wants2 || Wants3)
    Options.insert(Release >= 300 && (Wants3 || !Has2) ? option::OpenCLC3
                                                       : option::OpenCLC2);
  return toText(Options);
}

} // namespace gpucc::opencl
