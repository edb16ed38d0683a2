// Finds the OpenCL devices that can run HIP, and opens them.

#include "Events.h"
#include "Image.h"
#include "Lifetime.h"
#include "Program.h"
#include "Queue.h"
#include "Slabs.h"
#include "gpucc/Device/Profile.h"
#include "gpucc/Device/Quirks.h"
#include <algorithm>
#include <cstring>
#include <dlfcn.h>

namespace gpucc::hip::cl {
namespace {

class OpenCLBackend final : public Backend {
public:
  std::string name() const override { return "OpenCL"; }
  bool isAskedFor(const std::string &Text) const override {
    return strcasestr(Text.c_str(), "PoCL");
  }
  std::vector<Offer> devices(const std::string &Text, bool OnlyGPUs) override;
  size_t maxDevices() const override { return SIZE_MAX; }
  MemoryModel open(const std::vector<size_t> &Chosen) override;

  std::unique_ptr<Memory> allocate(size_t Size, bool ForHostToo,
                                   const Device &Owner) override {
    cl_svm_mem_flags Flags = CL_MEM_READ_WRITE;
    if (ForHostToo)
      Flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER |
               (context().SVM & CL_DEVICE_SVM_ATOMICS ? CL_MEM_SVM_ATOMICS : 0);
    return allocateSlot(Size, Flags, Owner);
  }

  CodeFormat codeFormat() const override {
    return {/*IsShader=*/false, "an OpenCL device needs SPIR-V"};
  }
  std::unique_ptr<Program> build(const Image &Code,
                                 const Device &For) override {
    return buildProgram(Code, context().Devices[For.Ordinal]);
  }

  std::unique_ptr<Queue> makeQueue(const Device &Owner) override {
    return makeCommandQueue(context().Devices[Owner.Ordinal]);
  }
  std::unique_ptr<Gate> makeGate() override { return makeUserEvent(); }

private:
  std::vector<opencl::Device> Found;
};

} // namespace

API CL;

Context &context() { return immortal<Context>(); }

void failInDriver(cl_int Code, const char *Action) {
  bool IsMemory =
      Code == CL_OUT_OF_HOST_MEMORY || Code == CL_MEM_OBJECT_ALLOCATION_FAILURE;
  fail(IsMemory                      ? hipErrorOutOfMemory
       : Code == CL_OUT_OF_RESOURCES ? hipErrorLaunchOutOfResources
                                     : hipErrorRuntimeOther,
       std::string("the driver could not ") + Action + ": " +
           opencl::errorName(Code));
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

static DeviceInfo describe(const opencl::Device &D) {
  DeviceInfo Info = {D.Name, opencl::identityOf(D), "spirv64"};
  Info.MemoryBytes = D.value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  Info.LocalBytes = D.value<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  Info.CacheBytes = D.value<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  Info.MaxThreads = D.value<size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  struct Extents {
    size_t Of[16];
  };
  std::copy_n(D.value<Extents>(CL_DEVICE_MAX_WORK_ITEM_SIZES).Of, 3,
              Info.MaxBlock);
  Info.ComputeUnits = D.value<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  Info.Megahertz = D.value<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY);
  Info.IsIntegrated = D.value<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY);
  Info.CorrectsErrors = D.value<cl_bool>(CL_DEVICE_ERROR_CORRECTION_SUPPORT);
  DeviceProfile Profile = opencl::profileOf(D);
  Info.HasDoubles = Profile.has("cl_khr_fp64");
  Info.Has64BitAtomics = Profile.has("cl_khr_int64_base_atomics");
  return Info;
}

static cl_context_properties platformOf(const opencl::Device &D) {
  return D.value<cl_context_properties>(CL_DEVICE_PLATFORM);
}

std::vector<Offer> OpenCLBackend::devices(const std::string &Text, bool) {
  Result<std::vector<opencl::Device>> Matching = opencl::findDevices(Text);
  if (!Matching)
    fail(hipErrorNoDevice, Matching.failure().Message);
  Found = std::move(*Matching);
  std::vector<Offer> Offers;
  Offers.reserve(Found.size());
  for (const opencl::Device &D : Found)
    Offers.push_back({Offers.size(), uintptr_t(platformOf(D)), describe(D),
                      missingFeatures(D), profileForModules(D),
                      D.isPoCL() ? "pocl" : nullptr});
  return Offers;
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

MemoryModel OpenCLBackend::open(const std::vector<size_t> &Chosen) {
  loadFunctions(*Found[0].CL);
  Context &C = context();
  uint64_t MaxAllocation = C.SVM = UINT64_MAX;
  std::vector<cl_device_id> Handles;
  for (size_t Position : Chosen) {
    const opencl::Device &D = C.Devices.emplace_back(Found[Position]);
    opencl::setUpRuntime(D);
    Handles.push_back(D.Handle);
    C.SVM &= D.value<cl_bitfield>(CL_DEVICE_SVM_CAPABILITIES);
    if (!opencl::profileOf(D).has(opencl::SystemScope))
      C.SVM &= ~cl_bitfield(CL_DEVICE_SVM_ATOMICS);
    MaxAllocation = std::min(MaxAllocation,
                             D.value<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  }

  const cl_context_properties Properties[] = {CL_CONTEXT_PLATFORM,
                                              platformOf(C.Devices[0]), 0};
  cl_int Code = CL_SUCCESS;
  C.Handle = CL.clCreateContext(Properties, Handles.size(), Handles.data(),
                                nullptr, nullptr, &Code);
  check(Code, "make a context");
  for (cl_device_id Handle : Handles) {
    C.ServiceQueues.push_back(
        CL.clCreateCommandQueue(C.Handle, Handle, 0, &Code));
    check(Code, "make a queue");
  }
  return {MaxAllocation,
          bool(C.SVM & CL_DEVICE_SVM_FINE_GRAIN_BUFFER),
          bool(C.SVM & CL_DEVICE_SVM_FINE_GRAIN_BUFFER),
          bool(C.SVM & CL_DEVICE_SVM_ATOMICS),
          bool(C.SVM & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM),
          "fine-grained SVM",
          "fine-grained system SVM"};
}

} // namespace gpucc::hip::cl

std::unique_ptr<gpucc::hip::Backend> gpucc::hip::makeKernelBackend() {
  return std::make_unique<cl::OpenCLBackend>();
}
