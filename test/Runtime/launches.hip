// Arguments, shapes and attributes, for a program's own kernels and for modules.
//
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: gpucc -DMODULE --genco %s -o module.co
// RUN: gpucc -DMODULE %if !opencl %{ --offload-arch=vulkan %} --cuda-device-only %s -o module.spv
// RUN: gpucc -DMODULE --genco --offload-arch=gfx90a %s -o gfx.co
// RUN: gpucc -DMODULE -DMANAGED --genco %s -o managed.co
// RUN: echo 'kernel void k() {}' > opencl.cl && gpucc opencl.cl -o opencl.spv
// RUN: %compile %s -o launches
// RUN: ./launches 2>&1 | FileCheck %s
// RUN: %if opencl %{ %coarse ./launches 2>&1 | FileCheck %s %}

#include <hip/hip_runtime.h>

struct Empty {};
struct Mixed {
  char Tag;
  double Weight;
  short Counts[3];
};

#ifdef MANAGED
__managed__ int Bias = 1000;
#else
__device__ int Bias = 1000;
#endif

extern "C" __global__ void mix(char A, double *Out, Empty, Mixed M, bool B, long long C) {
  *Out = A + M.Tag + M.Weight + M.Counts[2] + B + C + Bias;
}

#ifndef MODULE
#include "check.h"
#include <string.h>

__global__ void measure(const int *Begin, const int *End, const int *Null, int &Out) {
  Out = Null ? -1 : End - Begin;
}

__global__ void place(unsigned *Out) {
  unsigned Block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  unsigned Thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  unsigned Index = Block * blockDim.x * blockDim.y * blockDim.z + Thread;
  Out[Index] = Index;
}

__global__ __launch_bounds__(96) void reverse(int *Out, int Last) {
  __shared__ int Fixed[256];
  extern __shared__ int Dynamic[];
  Dynamic[Last - threadIdx.x] = threadIdx.x;
  Fixed[(Last + threadIdx.x) % 256] = 100;
  __syncthreads();
  Out[threadIdx.x] = Dynamic[Last - 63 + threadIdx.x] + Fixed[Last % 256];
}

static void arguments() {
  double *Out = allocate<double>();
  mix<<<1, 1>>>(1, Out, {}, {2, 0.5, {0, 0, 4}}, true, 1LL << 40);
  EXPECT(fetch(Out) == 1008.5 + (1LL << 40));

  int *Ints = allocate<int>(64), *Begin = Ints + 3, *End = Ints + 64, *Null = nullptr;
  void *Values[] = {&Begin, &End, &Null, &Ints};
  OK(hipLaunchKernel((const void *)measure, 1, 1, Values));
  EXPECT(fetch(Ints) == 61);
  // CHECK: hipLaunchKernel: hipErrorInvalidValue: the launch of 'measure' has no value for argument 1, 'Begin'
  FAILS(hipLaunchKernel(measure, 1, 1, nullptr), hipErrorInvalidValue);
  // CHECK: is not the address of a __global__ function
  FAILS(hipLaunchKernel(arguments, 1, 1, Values), hipErrorInvalidDeviceFunction);
  ++Begin;
  OK(hipLaunchCooperativeKernel(measure, 1, 1, Values));
  EXPECT(fetch(Ints) == 60);
  FAILS(hipLaunchCooperativeKernel(measure, 2, 1, Values), hipErrorNotSupported);

  // One launch is configured while the arguments of another are evaluated.
  unsigned *Inner = allocate<unsigned>(4), *Outer = allocate<unsigned>(4);
  place<<<1, 2>>>((place<<<1, 4>>>(Inner), Outer));
  EXPECT(fetch(Inner + 3) == 3 && fetch(Outer + 1) == 1 && fetch(Outer + 3) == 0);
}

static void shapes() {
  unsigned Got[24 * 30], *Out = allocate<unsigned>(1024);
  hipLaunchKernelGGL(place, dim3(2, 3, 4), dim3(5, 3, 2), 0, 0, Out);
  OK(hipMemcpyDtoH(Got, Out, sizeof Got));
  for (unsigned I = 0; I < 24 * 30; ++I)
    EXPECT(Got[I] == I);

  // CHECK: cannot launch 'place' with a grid of 0x1x1 and blocks of 1x1x1: no dimension can be 0
  LAUNCH_FAILS(hipErrorInvalidConfiguration, place<<<0, 1>>>(Out));
  // CHECK: blocks of 1025x1x1: a block has at most 1024 threads along an axis
  LAUNCH_FAILS(hipErrorInvalidConfiguration, place<<<1, 1025>>>(Out));
  // CHECK: blocks of 32x32x2: a block has at most 1024 threads
  LAUNCH_FAILS(hipErrorInvalidConfiguration, place<<<1, dim3(32, 32, 2)>>>(Out));
  // CHECK: a grid has at most 4294967295 threads along an axis
  LAUNCH_FAILS(hipErrorInvalidConfiguration, place<<<1 << 22, 1024>>>(Out));
  // CHECK: its __launch_bounds__ allow at most 96 threads
  LAUNCH_FAILS(hipErrorLaunchFailure, reverse<<<1, 97>>>(nullptr, 0));
  // None of those has harmed the device.
  OK(hipDeviceSynchronize());
}

static void sharedMemoryAndOccupancy() {
  hipFuncAttributes A;
  OK(hipFuncGetAttributes(&A, reverse));
  EXPECT(A.sharedSizeBytes == 1024 && A.maxThreadsPerBlock == 96);
  int Most = A.maxDynamicSharedSizeBytes, *Out = allocate<int>(64);
  int Shared;
  OK(hipDeviceGetAttribute(&Shared, hipDeviceAttributeMaxSharedMemoryPerBlock, 0));
  EXPECT(Most == Shared - 1024);
  OK(hipFuncSetAttribute(reverse, hipFuncAttributeMaxDynamicSharedMemorySize, Most));
  FAILS(hipFuncSetAttribute(reverse, hipFuncAttributeMaxDynamicSharedMemorySize, Most + 1),
        hipErrorInvalidValue);
  reverse<<<1, 64, Most>>>(Out, Most / 4 - 1);
  EXPECT(fetch(Out) == 163 && fetch(Out + 63) == 100);
  // CHECK: it asks for {{65537|32769}} bytes of shared memory, and a block has {{65536|32768}}
  LAUNCH_FAILS(hipErrorInvalidValue, reverse<<<1, 64, Most + 1>>>(Out, 63));

  int Blocks, Threads, Units;
  OK(hipDeviceGetAttribute(&Units, hipDeviceAttributeMultiprocessorCount, 0));
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, place, 250, 0));
  EXPECT(Blocks == 8);
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, reverse, 64, Shared / 4 - 1024));
  EXPECT(Blocks == 4);
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, reverse, 97, 0));
  EXPECT(Blocks == 0);
  OK(hipOccupancyMaxPotentialBlockSize(&Blocks, &Threads, place));
  EXPECT(Threads == 1024 && Blocks == 2 * Units);
  OK(hipOccupancyMaxPotentialBlockSize(&Blocks, &Threads, place, 0, 300));
  EXPECT(Threads == 256 && Blocks == 8 * Units);
}

static void launchMix(hipFunction_t Mix, int Added) {
  struct {
    char A;
    double *Out;
    Empty E;
    Mixed M;
    bool B;
    long long C;
  } P = {1, allocate<double>(), {}, {2, 0.5, {0, 0, 4}}, true, 30};
  auto Launch = [&](void **Values, void **Extra) {
    return hipModuleLaunchKernel(Mix, 1, 1, 1, 1, 1, 1, 0, nullptr, Values, Extra);
  };
  void *Values[] = {&P.A, &P.Out, &P.E, &P.M, &P.B, &P.C};
  OK(Launch(Values, nullptr));
  EXPECT(fetch(P.Out) == 38.5 + Added);

  size_t Size = sizeof P;
  void *Extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &P, HIP_LAUNCH_PARAM_BUFFER_SIZE, &Size,
                   HIP_LAUNCH_PARAM_END};
  P.C = 50;
  OK(Launch(nullptr, Extra));
  EXPECT(fetch(P.Out) == 58.5 + Added);
  FAILS(Launch(Values, Extra), hipErrorInvalidValue);
  --Size;
  FAILS(Launch(nullptr, Extra), hipErrorInvalidValue);
}

static void useModule(hipModule_t Module) {
  hipFunction_t Mix;
  FAILS(hipModuleGetFunction(&Mix, Module, "absent"), hipErrorNotFound);
  OK(hipModuleGetFunction(&Mix, Module, "mix"));
  void *Variable;
  size_t Size;
  FAILS(hipModuleGetGlobal(&Variable, &Size, Module, "absent"), hipErrorNotFound);
  OK(hipModuleGetGlobal(&Variable, &Size, Module, "Bias"));
  // Each load has variables of its own.
  EXPECT(Size == sizeof(int) && fetch((int *)Variable) == 1000);
  OK(hipMemsetD32(Variable, 2000, 1));
  launchMix(Mix, 2000);
  int Threads;
  OK(hipFuncGetAttribute(&Threads, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, Mix));
  EXPECT(Threads == 1024);
  OK(hipModuleUnload(Module));
  FAILS(hipModuleUnload(Module), hipErrorInvalidHandle);
  FAILS(hipFuncGetAttribute(&Threads, HIP_FUNC_ATTRIBUTE_NUM_REGS, Mix), hipErrorInvalidHandle);
}

static void loadInEveryWay(const char *Path) {
  hipModule_t Module;
  OK(hipModuleLoad(&Module, Path));
  useModule(Module);

  // Nothing after the image may be read, and it need not outlive the call.
  static char Bytes[1 << 18];
  FILE *File = fopen(Path, "rb");
  size_t Size = fread(Bytes, 1, sizeof Bytes, File);
  fclose(File);
  void *Image = memcpy(malloc(Size), Bytes, Size);
  OK(hipModuleLoadData(&Module, Image));
  free(Image);
  useModule(Module);

  for (size_t Kept : {size_t(0), size_t(3), size_t(20), size_t(40), Size / 8 * 4, Size - 4}) {
    File = fopen("cut", "wb");
    fwrite(Bytes, 1, Kept, File);
    fclose(File);
    FAILS(hipModuleLoad(&Module, "cut"), hipErrorInvalidImage);
  }
}

static void modules() {
  loadInEveryWay("module.co");
  loadInEveryWay("module.spv");
  hipFunction_t Own;
  OK(hipGetFuncBySymbol(&Own, (const void *)mix));
  launchMix(Own, 1000);

  hipModule_t Module;
  int HasManagedMemory;
  OK(hipDeviceGetAttribute(&HasManagedMemory, hipDeviceAttributeManagedMemory, 0));
  if (HasManagedMemory)
    loadInEveryWay("managed.co");
  else
    FAILS(hipModuleLoad(&Module, "managed.co"), hipErrorNotSupported);

  // CHECK: hipErrorFileNotFound: cannot read 'absent.co': No such file or directory
  FAILS(hipModuleLoad(&Module, "absent.co"), hipErrorFileNotFound);
  FAILS(hipModuleLoad(&Module, "."), hipErrorFileNotFound);
  // CHECK: hipErrorNoBinaryForGpu: the device code is only for gfx90a, and {{an OpenCL device needs SPIR-V|a Vulkan device needs a shader}}
  FAILS(hipModuleLoad(&Module, "gfx.co"), hipErrorNoBinaryForGpu);
  // CHECK: hipErrorInvalidImage: gpucc did not compile this module from HIP
  FAILS(hipModuleLoad(&Module, "opencl.spv"), hipErrorInvalidImage);
  // CHECK: hipErrorInvalidImage: this is neither an offload bundle nor a SPIR-V module
  FAILS(hipModuleLoadData(&Module, "x"), hipErrorInvalidImage);
}

int main() {
  arguments();
  shapes();
  sharedMemoryAndOccupancy();
  modules();
  OK(hipGetLastError());
  // CHECK: passed
  fputs("passed\n", stderr);
}
#endif
