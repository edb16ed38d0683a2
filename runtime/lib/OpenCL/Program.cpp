#include "Program.h"
#include "DynamicLoader.h"
#include "Events.h"
#include "Operation.h"
#include "gpucc/Device/Quirks.h"
#include <CL/cl_ext.h>
#include <algorithm>

namespace gpucc::hip::cl {

/// PoCL makes each operation a barrier of the whole group, which gains nothing,
/// and is wrong where warps go their own ways.
static bool hasSubGroupsOf(const opencl::Device &D, size_t Width) {
  struct Widths {
    size_t Of[16];
  };
  DeviceProfile Profile = opencl::profileOf(D);
  if (D.isPoCL() || !Profile.has("cl_intel_subgroups") ||
      !Profile.has("cl_intel_required_subgroup_size"))
    return false;
  auto Offered = D.value<Widths>(CL_DEVICE_SUB_GROUP_SIZES_INTEL);
  return std::count(std::begin(Offered.Of), std::end(Offered.Of), Width);
}

class ProgramObject final : public Program {
public:
  ProgramObject(const Image &Code, const opencl::Device &On)
      : On(On), WarpSize(Code.Manifest.WarpSize), Code(Code) {
    if (!Code.ForSubGroups || !hasSubGroupsOf(On, WarpSize))
      return;
    ForSubGroups = std::make_unique<ProgramObject>(*Code.ForSubGroups, On);
    UnfitThere =
        opencl::unfitForSubGroups(On, Code.ForSubGroups->Words, WarpSize);
  }

  std::unique_ptr<Pipeline> pipeline(const std::string &Symbol) override {
    return std::make_unique<KernelObject>(*this, Symbol,
                                          /*TakesIntegers=*/false);
  }
  /// Builds it on first use.
  cl_program handle(bool TakesIntegers);

  const opencl::Device &On;
  const unsigned WarpSize;
  std::unique_ptr<ProgramObject> ForSubGroups;
  std::set<std::string> UnfitThere;

private:
  const Image &Code;
  std::mutex Lock;
  std::shared_ptr<_cl_program> Handles[2];
  /// Kept so that a loop of launches does not try again and again.
  std::string Problems[2];
};

DeviceProfile profileForModules(const opencl::Device &On) {
  DeviceProfile Profile = opencl::profileOf(On);
  // Without it, adaptModule narrows the scope.
  Profile.Features.insert(opencl::SystemScope);
  return Profile;
}

std::unique_ptr<Program> buildProgram(const Image &Code,
                                      const opencl::Device &On) {
  Code.requireSupport(profileForModules(On));
  return std::make_unique<ProgramObject>(Code, On);
}

cl_program ProgramObject::handle(bool TakesIntegers) {
  std::lock_guard Guard(Lock);
  std::shared_ptr<_cl_program> &Built = Handles[TakesIntegers];
  std::string &Problem = Problems[TakesIntegers];
  if (!Problem.empty())
    fail(hipErrorSharedObjectInitFailed, Problem);
  if (Built)
    return Built.get();

  words::Module Words = opencl::adaptModule(
      On, TakesIntegers ? withIntegersForPointers(Code) : Code.Words);
  cl_int Status = CL_SUCCESS;
  auto New = own(CL.clCreateProgramWithIL(context().Handle, Words.data(),
                                          4 * Words.size(), &Status),
                 CL.clReleaseProgram);
  if (Status != CL_SUCCESS)
    fail(hipErrorInvalidImage,
         "the driver refused the SPIR-V module: " + opencl::errorName(Status));
  // Where the interface does not say, they are HIP's defaults.
  std::string Options =
      opencl::optionsFor(On, Code.Interface.Options.value_or(BuildOptions{
                                 option::OpenCLC3, option::RoundCorrectly}));
  Status = CL.clBuildProgram(New.get(), 1, &On.Handle, Options.c_str(), nullptr,
                             nullptr);
  if (Status != CL_SUCCESS) {
    Problem = "the driver could not build the device code for '" + On.Name +
              "': " + opencl::errorName(Status) + "\n" +
              opencl::buildLog(On, New.get());
    fail(hipErrorSharedObjectInitFailed, Problem);
  }
  return (Built = New).get();
}

KernelObject::KernelObject(ProgramObject &Home, std::string Symbol,
                           bool TakesIntegers)
    : Home(Home), Symbol(std::move(Symbol)), TakesIntegers(TakesIntegers) {
  requireDriver();
  if (Home.On.isPoCL())
    requireLoaderIsFree("PoCL");
  create();
  auto Ask = [&](cl_kernel_work_group_info Query) {
    uint64_t Value = 0;
    check(CL.clGetKernelWorkGroupInfo(handle(), Home.On.Handle, Query,
                                      sizeof Value, &Value, nullptr),
          "describe the kernel");
    return Value;
  };
  MaxThreads = Ask(CL_KERNEL_WORK_GROUP_SIZE);
  PrivateBytes = Ask(CL_KERNEL_PRIVATE_MEM_SIZE);
}

void KernelObject::create() {
  cl_int Status = CL_SUCCESS;
  auto New = own(
      CL.clCreateKernel(Home.handle(TakesIntegers), Symbol.c_str(), &Status),
      CL.clReleaseKernel);
  check(Status, "find the kernel");
  Handle = std::move(New);
}

KernelObject *KernelObject::withSubGroups(const Launch &L) {
  if (!Home.ForSubGroups || !L.Code->Needs->HasHardwareWarps ||
      L.Block.x % Home.WarpSize || L.Block.y * L.Block.z != 1 ||
      Home.UnfitThere.count(Symbol))
    return nullptr;
  std::lock_guard Guard(Lock);
  if (!ForSubGroups)
    ForSubGroups = std::make_unique<KernelObject>(*Home.ForSubGroups, Symbol,
                                                  /*TakesIntegers=*/false);
  return L.Block.x <= ForSubGroups->MaxThreads ? ForSubGroups.get() : nullptr;
}

Pipeline &KernelObject::suitedTo(const Launch &L, bool HasStrayPointer) {
  if (KernelObject *Quicker = withSubGroups(L))
    return Quicker->suitedTo(L, HasStrayPointer);
  bool NeedsIntegers =
      HasStrayPointer && !(context().SVM & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM);
  for (const Kernel::Argument &A : L.Code->Arguments)
    NeedsIntegers |=
        A.IsPointer && uintptr_t(L.pointer(A)) & (A.PointeeAlign - 1);
  if (!NeedsIntegers)
    return *this;
  std::lock_guard Guard(Lock);
  if (!ForIntegers)
    ForIntegers =
        std::make_unique<KernelObject>(Home, Symbol, /*TakesIntegers=*/true);
  return *ForIntegers;
}

void KernelObject::announce(const ReachableSlabs *Slabs) {
  uint64_t Version = Slabs && !Slabs->Bases.empty() ? Slabs->Version : 0;
  if (Version == Announced)
    return;
  cl_int Code = CL.clSetKernelExecInfo(
      handle(), CL_KERNEL_EXEC_INFO_SVM_PTRS,
      Version ? Slabs->Bases.size() * sizeof(void *) : 0,
      Version ? static_cast<const void *>(Slabs->Bases.data()) : nullptr);
  // Some drivers refuse an empty list. A new kernel has one.
  if (Code == CL_INVALID_VALUE && !Version)
    create();
  else
    check(Code, "make the allocations known to the kernel");
  Announced = Version;
}

void KernelObject::setArguments(const Dispatch &D) {
  const Launch &L = D.What;
  const Kernel &K = *L.Code;
  cl_uint Next = 0;
  auto SetPointer = [&](const void *Pointer) {
    check(CL.clSetKernelArgSVMPointer(handle(), Next++, Pointer),
          "pass a pointer to the kernel");
  };
  for (const Kernel::Argument &A : K.Arguments)
    if (A.IsPointer && !TakesIntegers)
      SetPointer(L.pointer(A));
    else
      check(CL.clSetKernelArg(handle(), Next++, A.Size,
                              L.Arguments.data() + A.Offset),
            "pass a value to the kernel");

  for (offload::HiddenArgument Hidden : K.Needs->Hidden)
    switch (Hidden) {
    case offload::HiddenArgument::SharedMemory:
      // OpenCL has no local argument of size 0.
      check(CL.clSetKernelArg(
                handle(), Next++,
                std::max<size_t>(L.SharedBytes + K.Needs->PaddingBytes, 1),
                nullptr),
            "give the kernel its shared memory");
      break;
    case offload::HiddenArgument::Variables:
      SetPointer(K.Variables);
      break;
    case offload::HiddenArgument::Messages:
      SetPointer(D.Messages);
      break;
    case offload::HiddenArgument::Checks:
      SetPointer(D.Checks);
      break;
    }
}

} // namespace gpucc::hip::cl
