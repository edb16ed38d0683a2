// Pipelines, grids and batches.
//
// REQUIRES: lavapipe
// RUN: %compile --offload-arch=vulkan %s -o %t
// RUN: %discrete DISCRETE_GROUPS=3 %t grids
// RUN: %discrete %t arguments

// Two kernels have more shared memory together than one may.
// RUN: %lavapipe %t tiles

// A pipeline's constants: the work-group, the block, dynamic shared memory, hardware warps, fusion.
// RUN: %discrete DISCRETE_TRACE=1 %t shapes 2>&1 | grep pipeline | %exact %s --check-prefix=SHAPES
//      SHAPES: layer: pipeline last 4 1 1 4 1 1 256 0 0
// SHAPES-NEXT: layer: pipeline last 4 1 1 4 1 1 512 0 0
// SHAPES-NEXT: layer: pipeline last 4 1 1 4 1 1 10240 0 0
// SHAPES-NEXT: layer: pipeline last 2 2 1 2 2 1 10240 0 0
//  SHAPES-NOT: {{.+}}

// 1,000 launches behind a kernel that is still running take few submissions.
// RUN: %discrete DISCRETE_TRACE=1 %t batches 2>&1 | grep -c submission | FileCheck %s --check-prefix=BATCHES
// BATCHES: {{^[0-9][0-9]?$}}

// lavapipe's sub-groups have 8 lanes here.
// DEFINE: %{warps} = %discrete LP_NATIVE_VECTOR_WIDTH=256 DISCRETE_TRACE=1 DISCRETE_SAVE=%t.spv
// RUN: %{warps} %t warps 2>&1 | FileCheck %s --check-prefix=SOFTWARE
// RUN: %compile --offload-arch=vulkan --warp-size=8 %s -o %t.8
// RUN: %{warps} GPUCC_WARP_SIZE=8 %t.8 warps 2>&1 | FileCheck %s --check-prefix=HARDWARE
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=MODES
// RUN: %{warps} GPUCC_WARP_SIZE=8 DISCRETE_HIDE=VK_KHR_shader_maximal_reconvergence\ VK_KHR_shader_subgroup_uniform_control_flow %t.8 warps 2>&1 | FileCheck %s --check-prefix=SOFTWARE
// SOFTWARE: pipeline swap 16 4 1 16 4 1 1 0 0{{$}}
// HARDWARE: pipeline swap 64 1 1 16 4 1 1 1 0, 8 lanes, full{{$}}
// HARDWARE: pipeline swap 6 2 1 6 2 1 1 0 0{{$}}
// MODES-DAG: OpEntryPoint GLCompute [[SWAP:%[^ ]+]] "swap"
// MODES-DAG: OpExecutionMode [[SWAP]] MaximallyReconvergesKHR
// MODES-DAG: OpExecutionMode [[SWAP]] RoundingModeRTE 32

// RUN: %fails %lavapipe %t.8 warps | FileCheck %s --check-prefix=WIDTH
// WIDTH: hipErrorNoBinaryForGpu: the device code is for warps of 8 threads, and those of '{{.+}}' have 32; set GPUCC_WARP_SIZE=8
// RUN: %fails %lavapipe GPUCC_WARP_SIZE=64 %t warps | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: hipErrorInvalidValue: GPUCC_WARP_SIZE=64 is not 8, 16 or 32

#include "check.h"
#include <map>
#include <string>
#include <thread>

__global__ void place(unsigned *Out) {
  unsigned Block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  Out[2 * Block + threadIdx.x] += Block + 1;
}

static void grids() {
  constexpr unsigned Blocks = 7 * 3 * 4;
  unsigned Got[2 * Blocks + 1], *Out = allocate<unsigned>(2 * Blocks + 1);
  place<<<dim3(7, 3, 4), 2>>>(Out);
  OK(hipMemcpyDtoH(Got, Out, sizeof Got));
  for (unsigned I = 0; I <= 2 * Blocks; ++I)
    EXPECT(Got[I] == (I / 2 + 1) % (Blocks + 1));
}

template <int Count> struct Many {
  int Values[Count];
};
__device__ int Scale = 2;
template <int Count> __global__ void total(Many<Count> M, int *Out) {
  *Out += Scale * (M.Values[0] + M.Values[Count - 1]);
}

template <int Count> static void sendMany() {
  int *Out = allocate<int>();
  Many<Count> M = {{1}};
  for (M.Values[Count - 1] = 1; M.Values[Count - 1] <= 100; ++M.Values[Count - 1])
    total<<<1, 1>>>(M, Out);
  EXPECT(fetch(Out) == 2 * (100 + 5050));
}

extern "C" __global__ void last(int *Out, int Size) {
  extern __shared__ char Bytes[];
  if (threadIdx.x + threadIdx.y == 0)
    Bytes[Size - 1] = 5;
  __syncthreads();
  atomicAdd(Out, Bytes[Size - 1]);
}

static void shapes() {
  int *Out = allocate<int>();
  for (int Size : {1, 200, 300, 400, 9000, 10000, 100})
    last<<<1, 4, Size>>>(Out, Size);
  last<<<9, dim3(2, 2), 9500>>>(Out, 9500);
  EXPECT(fetch(Out) == 16 * 4 * 5);
}

template <int Count> __global__ void tile(int *Out) {
  __shared__ int Words[Count];
  Words[*Out + threadIdx.x] = Count;
  __syncthreads();
  if (threadIdx.x == 0)
    *Out = Words[*Out + 1] - 4000;
}

static void tiles() {
  int *Out = allocate<int>();
  tile<5000><<<1, 2>>>(Out);
  tile<6000><<<1, 2>>>(Out);
  EXPECT(fetch(Out) == 2000);
}

__global__ void awaitHost(volatile int *Flag) {
  while (!*Flag)
    ;
}
__global__ void increment(int *Count) { ++*Count; }

static void batches() {
  int *Shared;
  OK(hipHostMalloc(&Shared, 8));
  Shared[0] = Shared[1] = 0;
  // lavapipe cannot build a kernel while one runs.
  increment<<<1, 1>>>(Shared + 1);
  awaitHost<<<1, 1>>>(Shared);
  for (int I = 0; I < 1000; ++I)
    increment<<<1, 1>>>(Shared + 1);
  __atomic_store_n(Shared, 1, __ATOMIC_RELEASE);
  // The last batch starts without being asked to.
  while (__atomic_load_n(Shared + 1, __ATOMIC_ACQUIRE) != 1001)
    std::this_thread::yield();
}

extern "C" __global__ void swap(float *Out) {
  unsigned Rank = threadIdx.y * blockDim.x + threadIdx.x;
  Out[Rank] = __shfl_xor(Rank * 0.5f, 1);
}

static void warps() {
  float Got[64], *Out = allocate<float>(64);
  for (dim3 Block : {dim3(16, 4), dim3(6, 2)}) {
    swap<<<1, Block>>>(Out);
    OK(hipGetLastError());
    OK(hipMemcpyDtoH(Got, Out, sizeof Got));
    for (unsigned I = 0; I < Block.x * Block.y; ++I)
      EXPECT(Got[I] == (I ^ 1) * 0.5f);
    OK(hipMemset(Out, 0, sizeof Got));
  }
}

int main(int, char **Arguments) {
  std::map<std::string, void (*)()> Parts = {
      // The most that push constants hold, the least that they do not, and nearly 4 KB.
      {"arguments", [] { sendMany<22>(), sendMany<23>(), sendMany<1000>(); }},
      {"grids", grids}, {"tiles", tiles}, {"shapes", shapes}, {"batches", batches}, {"warps", warps}};
  Parts.at(Arguments[1])();
  OK(hipGetLastError());
}
