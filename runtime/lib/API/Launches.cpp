// Launching a kernel. Its interface gives the declared arguments, and its
// manifest the hidden ones that follow.

#include "Lifetime.h"
#include "Messages.h"
#include "Registry.h"
#include "Scheduler.h"
#include <cstring>

using namespace gpucc;
using namespace gpucc::hip;

namespace {

struct Configuration {
  dim3 Grid, Block;
  size_t SharedBytes;
  hipStream_t Where;
};

/// The arguments of one launch may contain another.
struct ConfigurationStack : std::vector<Configuration> {};

/// Where a launch's arguments lie: each at its own address, or all in a block.
struct Arguments {
  void **Addresses = nullptr;
  const char *Block = nullptr;
  size_t BlockSize = 0;

  const void *of(const Kernel &K, size_t Index) const {
    const Parameter &P = K.Signature->Arguments[Index];
    if (Block && P.Offset + K.Interface->typeOf(P).Size <= BlockSize)
      return Block + P.Offset;
    if (!Addresses || !Addresses[Index])
      fail(hipErrorInvalidValue,
           "the launch of '" + K.Name + "' has no value for argument " +
               std::to_string(Index + 1) + ", '" + P.Name + "'");
    return Addresses[Index];
  }
};

} // namespace

static std::string shape(dim3 D) {
  return std::to_string(D.x) + "x" + std::to_string(D.y) + "x" +
         std::to_string(D.z);
}

static void checkShape(const Configuration &C, const Kernel &K,
                       const Device &D) {
  auto Refuse = [&](hipError_t Code, const std::string &Problem) {
    fail(Code, "cannot launch '" + K.Name + "' with a grid of " +
                   shape(C.Grid) + " and blocks of " + shape(C.Block) + ": " +
                   Problem);
  };
  auto Limit = [&](uint64_t Value, uint64_t Most, hipError_t Code,
                   const char *Subject, const char *Unit) {
    if (Value > Most)
      Refuse(Code, Subject + (" at most " + std::to_string(Most)) + Unit);
  };
  constexpr hipError_t Invalid = hipErrorInvalidConfiguration;
  const uint64_t Grid[] = {C.Grid.x, C.Grid.y, C.Grid.z};
  const uint64_t Block[] = {C.Block.x, C.Block.y, C.Block.z};
  for (unsigned I = 0; I < 3; ++I) {
    if (!Grid[I] || !Block[I])
      Refuse(Invalid, "no dimension can be 0");
    Limit(Block[I], D.MaxBlock[I], Invalid, "a block has",
          " threads along an axis");
    Limit(Grid[I], Device::MaxGrid, Invalid, "a grid has",
          " blocks along an axis");
    Limit(Grid[I] * Block[I], UINT32_MAX, Invalid, "a grid has",
          " threads along an axis");
  }
  uint64_t Threads = Block[0] * Block[1] * Block[2];
  Limit(Threads, D.MaxThreads, Invalid, "a block has", " threads");
  Limit(Threads, K.DeviceMaxThreads, hipErrorLaunchOutOfResources,
        "the device runs this kernel with", " threads in a block");
  Limit(Threads, K.maxThreads(), hipErrorLaunchFailure,
        "its __launch_bounds__ allow", " threads");

  uint64_t Shared = checkedAdd(K.Needs->SharedBytes, C.SharedBytes);
  if (Shared > D.SharedBytes)
    Refuse(hipErrorInvalidValue,
           "it asks for " + std::to_string(Shared) +
               " bytes of shared memory, and a block has " +
               std::to_string(D.SharedBytes));
  Limit(Shared + K.Needs->ScratchBytes + K.Needs->PaddingBytes, D.LocalBytes,
        hipErrorLaunchOutOfResources,
        "its shared memory and its warp operations can have",
        " bytes together");
}

static void setPointer(const Kernel &K, cl_uint Index, const void *Pointer) {
  check(CL.clSetKernelArgSVMPointer(K.Handle.get(), Index, Pointer),
        "pass a pointer to the kernel");
}

/// Returns how many arguments OpenCL has been given.
static cl_uint setDeclared(const Kernel &K, const Arguments &Values) {
  bool HasHiddenMemory = !platform().sharesEverything();
  cl_uint Next = 0;
  for (size_t I = 0; I < K.Signature->Arguments.size(); ++I) {
    const Parameter &P = K.Signature->Arguments[I];
    if (P.Passing == PassingKind::Ignored)
      continue;
    const TypeLayout &Type = K.Interface->typeOf(P);
    const void *Value = Values.of(K, I);
    if (Type.Kind != TypeKind::Pointer) {
      check(CL.clSetKernelArg(K.Handle.get(), Next++, Type.Size, Value),
            "pass a value to the kernel");
      continue;
    }
    const void *Pointer = nullptr;
    memcpy(static_cast<void *>(&Pointer), Value, sizeof Pointer);
    if (AllocationRef A = HasHiddenMemory ? findAllocation(Pointer) : nullptr)
      A->requireVisibleToKernels();
    setPointer(K, Next++, Pointer);
  }
  return Next;
}

static void setHidden(const Kernel &K, cl_uint Next, size_t SharedBytes,
                      const Allocation *Messages) {
  // OpenCL has no local argument of size 0.
  if (K.Needs->TakesSharedMemory)
    check(CL.clSetKernelArg(
              K.Handle.get(), Next++,
              std::max<size_t>(SharedBytes + K.Needs->PaddingBytes, 1),
              nullptr),
          "give the kernel its shared memory");
  if (K.Needs->TakesVariables)
    setPointer(K, Next++, K.Variables);
  if (Messages)
    setPointer(K, Next, Messages->Start);
}

static void announceAllocations(Kernel &K) {
  std::vector<void *> Pointers;
  uint64_t Version = K.PointersVersion;
  if (refreshSVMPointers(Version, Pointers) && !Pointers.empty())
    check(CL.clSetKernelExecInfo(K.Handle.get(), CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                 Pointers.size() * sizeof(void *),
                                 static_cast<void *>(Pointers.data())),
          "make the allocations known to the kernel");
  K.PointersVersion = Version;
}

static void launch(const SymbolRef &Function, const Configuration &C,
                   const Arguments &Values) {
  std::shared_ptr<Stream> S = streamOf(C.Where);
  Device &D = S->Owner;
  Kernel &K = Function->kernel(D);
  checkShape(C, K, D);
  AllocationRef Messages =
      K.Needs->TakesMessages ? takeMessageBuffer(D) : nullptr;

  // An OpenCL kernel holds one set of arguments. Setting them while submitting
  // keeps other threads out, and also keeps them from freeing what is named.
  auto Enqueue = [&](const Slot &Next) {
    setHidden(K, setDeclared(K, Values), C.SharedBytes, Messages.get());
    if (K.Needs->FollowsPointers && !platform().sharesEverything())
      announceAllocations(K);
    const size_t Local[] = {C.Block.x, C.Block.y, C.Block.z};
    const size_t Global[] = {C.Grid.x * Local[0], C.Grid.y * Local[1],
                             C.Grid.z * Local[2]};
    check(Next.enqueue(CL.clEnqueueNDRangeKernel, K.Handle.get(), 3, nullptr,
                       Global, Local),
          "launch the kernel");
  };
  auto Submit = [&] { return S->submit(std::ref(Enqueue)); };
  if (Messages)
    expectMessages(Messages, std::ref(Submit), D, K.Name);
  else
    Submit();
}

hipError_t hipLaunchKernel(const void *Function, dim3 Grid, dim3 Block,
                           void **Values, size_t SharedBytes,
                           hipStream_t Where) {
  return api([&] {
    launch(registeredKernel(Function), {Grid, Block, SharedBytes, Where},
           {Values});
  });
}

hipError_t hipExtLaunchKernel(const void *Function, dim3 Grid, dim3 Block,
                              void **Values, size_t SharedBytes,
                              hipStream_t Where, hipEvent_t Start,
                              hipEvent_t Stop, int) {
  hipError_t Code = Start ? hipEventRecord(Start, Where) : hipSuccess;
  if (!Code)
    Code = hipLaunchKernel(Function, Grid, Block, Values, SharedBytes, Where);
  return !Code && Stop ? hipEventRecord(Stop, Where) : Code;
}

hipError_t hipLaunchCooperativeKernel(const void *Function, dim3 Grid,
                                      dim3 Block, void **Values,
                                      unsigned SharedBytes, hipStream_t Where) {
  return api([&] {
    if (Grid.x > 1 || Grid.y > 1 || Grid.z > 1)
      fail(hipErrorNotSupported, "OpenCL does not promise to run two blocks at "
                                 "once, so a cooperative grid has only one");
    launch(registeredKernel(Function), {Grid, Block, SharedBytes, Where},
           {Values});
  });
}

static Arguments argumentsIn(void **Extra) {
  Arguments Values;
  const size_t *Size = nullptr;
  for (; *Extra != HIP_LAUNCH_PARAM_END; Extra += 2)
    if (*Extra == HIP_LAUNCH_PARAM_BUFFER_POINTER)
      Values.Block = static_cast<const char *>(Extra[1]);
    else if (*Extra == HIP_LAUNCH_PARAM_BUFFER_SIZE)
      Size = static_cast<const size_t *>(Extra[1]);
    else
      fail(hipErrorInvalidValue, "'extra' has an unknown key");
  require(Size || !Values.Block, "'extra' has a buffer but not its size");
  Values.BlockSize = Size ? *Size : 0;
  return Values;
}

hipError_t hipModuleLaunchKernel(hipFunction_t Function, unsigned GridX,
                                 unsigned GridY, unsigned GridZ,
                                 unsigned BlockX, unsigned BlockY,
                                 unsigned BlockZ, unsigned SharedBytes,
                                 hipStream_t Where, void **Values,
                                 void **Extra) {
  return api([&] {
    require(!Values || !Extra, "give 'kernelParams' or 'extra', but not both");
    launch(
        kernelOf(Function),
        {{GridX, GridY, GridZ}, {BlockX, BlockY, BlockZ}, SharedBytes, Where},
        Extra ? argumentsIn(Extra) : Arguments{Values});
  });
}

hipError_t __hipPushCallConfiguration(dim3 Grid, dim3 Block, size_t SharedBytes,
                                      hipStream_t Where) {
  return api([&] {
    perThread<ConfigurationStack>().push_back(
        {Grid, Block, SharedBytes, Where});
  });
}

hipError_t __hipPopCallConfiguration(dim3 *Grid, dim3 *Block,
                                     size_t *SharedBytes, hipStream_t *Where) {
  return api([&] {
    ConfigurationStack &Stack = perThread<ConfigurationStack>();
    // Clang's stub goes on to launch, so without one it gets an empty grid.
    bool IsMissing = Stack.empty();
    Configuration C =
        IsMissing ? Configuration{0, 0, 0, nullptr} : Stack.back();
    out(Grid) = C.Grid;
    out(Block) = C.Block;
    out(SharedBytes) = C.SharedBytes;
    out(Where) = C.Where;
    if (IsMissing)
      fail(hipErrorMissingConfiguration, "a kernel was called without <<<>>>");
    Stack.pop_back();
  });
}
