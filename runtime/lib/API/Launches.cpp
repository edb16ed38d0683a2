// Launching a kernel. Its interface says which bytes the program has passed.

#include "Capture.h"
#include "Lifetime.h"
#include "Registry.h"
#include <algorithm>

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

  const void *of(const Kernel &K, const Kernel::Argument &A) const {
    if (Block && A.Offset + A.Size <= BlockSize)
      return Block + A.Offset;
    const Parameter &P = *A.Declared;
    size_t Index = &P - K.Signature->Arguments.data();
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

static Launch describeLaunch(const Symbol &Function, const Configuration &C,
                             const Arguments &Values, Device &D) {
  const Kernel &K = Function.kernel(D);
  checkShape(C, K, D);
  Launch L = {{Function.Home, &K},
              C.Grid,
              C.Block,
              C.SharedBytes,
              std::vector<char>(K.ArgumentBytes)};
  for (const Kernel::Argument &A : K.Arguments)
    std::copy_n(static_cast<const char *>(Values.of(K, A)), A.Size,
                L.Arguments.data() + A.Offset);
  return L;
}

/// \p Named is what the program calls the function.
static void launch(const SymbolRef &Function, const void *Named,
                   const Configuration &C, const Arguments &Values) {
  std::shared_ptr<Stream> S = streamOf(C.Where);
  Launch L = describeLaunch(*Function, C, Values, S->Owner);
  if (isCaptured(*S))
    capture(*S, KernelWork{std::move(L), Named, &S->Owner});
  else
    S->submit(std::move(L));
}

hipError_t hipLaunchKernel(const void *Function, dim3 Grid, dim3 Block,
                           void **Values, size_t SharedBytes,
                           hipStream_t Where) {
  return api([&] {
    launch(registeredKernel(Function), Function,
           {Grid, Block, SharedBytes, Where}, {Values});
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
      fail(hipErrorNotSupported,
           backend().name() + " does not promise to run two blocks at once, so "
                              "a cooperative grid has only one");
    launch(registeredKernel(Function), Function,
           {Grid, Block, SharedBytes, Where}, {Values});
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
        kernelOf(Function), Function,
        {{GridX, GridY, GridZ}, {BlockX, BlockY, BlockZ}, SharedBytes, Where},
        Extra ? argumentsIn(Extra) : Arguments{Values});
  });
}

/// A node that has been captured may have a module's function.
static SymbolRef eitherKernel(void *Function) {
  try {
    return kernelOf(static_cast<hipFunction_t>(Function));
  } catch (const Error &) {
    return registeredKernel(Function);
  }
}

KernelWork gpucc::hip::describe(const hipKernelNodeParams &P) {
  require(!P.kernelParams || !P.extra,
          "give 'kernelParams' or 'extra', but not both");
  Device &D = currentDevice();
  return {describeLaunch(
              *eitherKernel(P.func), {P.gridDim, P.blockDim, P.sharedMemBytes},
              P.extra ? argumentsIn(P.extra) : Arguments{P.kernelParams}, D),
          P.func, &D};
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
