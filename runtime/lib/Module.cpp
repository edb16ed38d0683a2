#include "Module.h"
#include "gpucc/Device/Quirks.h"
#include "gpucc/Offload/Bundle.h"
#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>

namespace gpucc::hip {

template <typename T>
static const T *findSymbol(const std::vector<T> &All, const std::string &Name) {
  auto Found = std::find_if(All.begin(), All.end(),
                            [&](const T &One) { return One.Symbol == Name; });
  return Found == All.end() ? nullptr : &*Found;
}

uint64_t Kernel::maxDynamicBytes(const Device &D) const {
  auto Less = [](uint64_t A, uint64_t B) { return A - std::min(A, B); };
  return Less(
      std::min(D.SharedBytes,
               Less(D.LocalBytes, Needs->ScratchBytes + Needs->PaddingBytes)),
      Needs->SharedBytes);
}

static std::string initialBytes(const offload::Manifest &M) {
  std::string Bytes(M.BlockSize, '\0');
  for (const offload::InitialBytes &Part : M.Initial)
    Bytes.replace(Part.Offset, Part.Bytes.size(), Part.Bytes);
  return Bytes;
}

Module::Module(Image Loaded) : Code(std::move(Loaded)) {
  // Clang keeps a managed variable's first value under a second name.
  const offload::Manifest &M = Code->Manifest;
  for (const offload::Variable &V : M.Variables)
    if (const auto *First = findSymbol(M.Variables, V.Symbol + ".managed"))
      addManaged(V.Symbol, initialBytes(M).data() + First->Offset, First->Size,
                 M.BlockAlign);
}

Module::~Module() {
  // At exit, a destructor that is yet to run may read a managed variable.
  if (!hasShutDown())
    for (const AllocationRef &Storage : OwnManaged)
      withdraw(*Storage);
  for (const auto &[D, I] : Instances)
    if (I.Variables)
      withdraw(*I.Variables);
}

const Image &Module::image() {
  if (!Code)
    Code = readImage(offload::bundleAt(Bundle));
  return *Code;
}

void Module::initialize(Allocation &Variables) {
  const offload::Manifest &M = image().Manifest;
  std::string Bytes = initialBytes(M);
  for (uint64_t Offset : M.Relocations) {
    uint64_t Address = 0;
    memcpy(&Address, &Bytes[Offset], sizeof Address);
    Address += uintptr_t(Variables.Start);
    memcpy(&Bytes[Offset], &Address, sizeof Address);
  }
  for (const auto &[Name, Storage] : Managed) {
    const offload::Variable *Pointer = findSymbol(M.Variables, Name);
    if (!Pointer || Pointer->Size != sizeof(uint64_t))
      continue;
    if (!Storage)
      fail(hipErrorNotSupported,
           "the __managed__ variable '" + Name + "' has no managed memory");
    auto Address = uint64_t(Storage->Start);
    memcpy(&Bytes[Pointer->Offset], &Address, sizeof Address);
  }
  Variables.write(0, Bytes.data(), Bytes.size());
}

char *Module::variablesOn(Device &D) {
  const offload::Manifest &M = image().Manifest;
  if (!M.BlockSize)
    return nullptr;
  AllocationRef &Variables = Instances[&D].Variables;
  if (!Variables) {
    auto New = std::make_shared<Allocation>(
        MemoryKind::Device, M.BlockSize, D,
        std::max<size_t>(M.BlockAlign, Allocation::DefaultAlignment));
    New->BelongsToModule = true;
    initialize(*New);
    publish(Variables = New);
  }
  return Variables->Start;
}

static std::string buildOptions(const Device &D) {
  std::string Options =
      D.Profile.Release >= 300 ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
  // HIP rounds these correctly, and OpenCL only on request.
  if (D.Native.value<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
      CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
    Options += " -cl-fp32-correctly-rounded-divide-sqrt";
  return Options;
}

static std::string buildLog(cl_program Program, const Device &D) {
  size_t Size = 0;
  CL.clGetProgramBuildInfo(Program, D.Native.Handle, CL_PROGRAM_BUILD_LOG, 0,
                           nullptr, &Size);
  std::string Log(Size, '\0');
  CL.clGetProgramBuildInfo(Program, D.Native.Handle, CL_PROGRAM_BUILD_LOG, Size,
                           Log.data(), nullptr);
  Log.resize(strlen(Log.c_str()));
  return Log;
}

cl_program Module::programOn(Device &D) {
  Instance &I = Instances[&D];
  if (!I.BuildProblem.empty())
    fail(hipErrorSharedObjectInitFailed, I.BuildProblem);
  if (I.Program)
    return I.Program.get();
  if (std::string Missing = image().missingFrom(D.Profile); !Missing.empty())
    fail(hipErrorNoBinaryForGpu, "the device code needs " + Missing +
                                     ", which '" + D.Native.Name + "' lacks");

  std::vector<uint32_t> Words = opencl::adaptModule(D.Native, image().Words);
  cl_int Status = CL_SUCCESS;
  auto Program = own(CL.clCreateProgramWithIL(platform().Context, Words.data(),
                                              4 * Words.size(), &Status),
                     CL.clReleaseProgram);
  if (Status != CL_SUCCESS)
    fail(hipErrorInvalidImage,
         "the driver refused the SPIR-V module: " + opencl::errorName(Status));
  Status = CL.clBuildProgram(Program.get(), 1, &D.Native.Handle,
                             buildOptions(D).c_str(), nullptr, nullptr);
  if (Status != CL_SUCCESS) {
    I.BuildProblem = "the driver could not build the device code for '" +
                     D.Native.Name + "': " + opencl::errorName(Status) + "\n" +
                     buildLog(Program.get(), D);
    fail(hipErrorSharedObjectInitFailed, I.BuildProblem);
  }
  return (I.Program = Program).get();
}

/// PoCL loads a kernel as a shared library, on a thread of its own. That would
/// wait for a dlopen or dlclose in progress, which may in turn wait for it.
static void requireLoaderIsFree(const Device &D) {
  if (!D.Native.isPoCL())
    return;
  void *Frames[256];
  for (int I = backtrace(Frames, std::size(Frames)); I--;) {
    Dl_info Caller;
    if (dladdr(Frames[I], &Caller) && Caller.dli_sname &&
        (!strcmp(Caller.dli_sname, "dlopen") ||
         !strcmp(Caller.dli_sname, "dlclose")))
      fail(
          hipErrorNotSupported,
          std::string("PoCL cannot load a kernel during ") + Caller.dli_sname +
              "; launch it outside the library's constructors and destructors");
  }
}

bool Module::hasKernel(const std::string &Symbol) {
  std::lock_guard Guard(Lock);
  return findSymbol(image().Manifest.Kernels, Symbol);
}

Kernel &Module::kernel(const std::string &Symbol, Device &D) {
  std::lock_guard Guard(Lock);
  std::map<std::string, Kernel> &Kernels = Instances[&D].Kernels;
  if (auto Found = Kernels.find(Symbol); Found != Kernels.end())
    return Found->second;

  requireDriver();
  requireLoaderIsFree(D);
  Kernel K = {};
  K.Interface = &image().Interface;
  K.Signature = findSymbol(K.Interface->Functions, Symbol);
  K.Needs = findSymbol(image().Manifest.Kernels, Symbol);
  if (!K.Signature || !K.Needs)
    fail(hipErrorInvalidDeviceFunction,
         "the device code has no kernel '" + Symbol + "'");
  K.Name = K.Signature->Name;
  K.Variables = variablesOn(D);

  cl_int Status = CL_SUCCESS;
  K.Handle = own(CL.clCreateKernel(programOn(D), Symbol.c_str(), &Status),
                 CL.clReleaseKernel);
  check(Status, "find the kernel");
  auto Ask = [&](cl_kernel_work_group_info Query) {
    uint64_t Value = 0;
    check(CL.clGetKernelWorkGroupInfo(K.Handle.get(), D.Native.Handle, Query,
                                      sizeof Value, &Value, nullptr),
          "describe the kernel");
    return Value;
  };
  K.DeviceMaxThreads = std::min(Ask(CL_KERNEL_WORK_GROUP_SIZE), D.MaxThreads);
  K.PrivateBytes = Ask(CL_KERNEL_PRIVATE_MEM_SIZE);
  return Kernels.emplace(Symbol, std::move(K)).first->second;
}

std::optional<MemoryRange> Module::variable(const std::string &Symbol,
                                            Device &D) {
  std::lock_guard Guard(Lock);
  if (auto Found = Managed.find(Symbol);
      Found != Managed.end() && Found->second)
    return MemoryRange{Found->second->Start, Found->second->Size};
  const offload::Variable *V = findSymbol(image().Manifest.Variables, Symbol);
  if (!V)
    return std::nullopt;
  return MemoryRange{variablesOn(D) + V->Offset, V->Size};
}

void *Module::addManaged(const std::string &Symbol, const void *Initial,
                         size_t Size, size_t Alignment) {
  std::lock_guard Guard(Lock);
  AllocationRef &Storage = Managed[Symbol];
  Storage = std::make_shared<Allocation>(
      MemoryKind::Managed, std::max<size_t>(Size, 1), currentDevice(),
      std::max(Alignment, Allocation::DefaultAlignment));
  Storage->BelongsToModule = true;
  Storage->write(0, Initial, Size);
  publish(OwnManaged.emplace_back(Storage));
  return Storage->Start;
}

void Module::bindManaged(const std::string &Symbol, AllocationRef Storage) {
  std::lock_guard Guard(Lock);
  Managed[Symbol] = std::move(Storage);
}

void Module::reset(Device &D) {
  std::lock_guard Guard(Lock);
  if (const AllocationRef &Variables = Instances[&D].Variables)
    initialize(*Variables);
}

} // namespace gpucc::hip
