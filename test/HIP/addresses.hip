// On Vulkan, a pointer is a device address or stands for shared or private memory. Each kind
// survives memory, integers, shuffles and launches.

// RUN: %passes-at -O0 -O2
// RUN: %for-amd

#include "Inputs/check.h"

struct Node {
  Node *next;
  short value;
};

__global__ void chain(Node *nodes) {
  unsigned i = threadIdx.x;
  nodes[i] = {i + 1 < blockDim.x ? &nodes[i + 1] : nullptr, short(i)};
}

__global__ void walk(const Node *node) {
  int sum = 0;
  for (; node; node = node->next)
    sum += node->value;
  HOLDS(sum == 63 * 64 / 2);
}

__device__ int Table[2] = {7, 8};
__device__ int *IntoTable = &Table[1];

__global__ void anywhere(int *global, int **mailbox) {
  __shared__ int fixed[64];
  extern __shared__ int dynamic[];
  int own[2] = {3, 3};
  unsigned t = threadIdx.x;
  fixed[t] = 1, dynamic[t] = 2, global[t] = 4;
  int *choices[] = {&fixed[t], &dynamic[t], &own[t % 2], &global[t]};
  mailbox[t] = choices[hide(t % 4)];
  int *back = hide(mailbox)[t];
  HOLDS(*back == int(t % 4) + 1 && back == choices[t % 4] && back != choices[(t + 1) % 4]);
  // One before an array, and through an integer.
  *reinterpret_cast<int *>(hide(reinterpret_cast<uintptr_t>(back - 1)) + sizeof(int)) += 10;
  HOLDS(*choices[t % 4] == int(t % 4) + 11);
  __syncthreads();
  int *neighbours = __shfl_xor(t % 2 ? &fixed[t] : &global[t], 1);
  HOLDS(*neighbours == (t % 2 ? 4 : 1));
  HOLDS(*IntoTable == 8);
}

// More than the push constants hold, and read at a place of each thread's own.
template <int Count> struct Rows {
  char tag;
  const short *rows[Count];
};

template <int Count> __global__ void indexed(char before, Rows<Count> all, double after) {
  unsigned row = threadIdx.x % Count;
  HOLDS(before == 'b' && all.tag == 't' && after == 2.5 && *all.rows[row] == short(row));
}

template <int Count> void launchIndexed(Node *nodes) {
  Rows<Count> all = {'t', {}};
  for (int i = 0; i < Count; ++i)
    all.rows[i] = &nodes[i].value;
  indexed<<<1, 64>>>('b', all, 2.5);
}

// More blocks than some devices dispatch at once.
__global__ void count(unsigned long long *sum) {
  HOLDS(gridDim.x == 70000 && gridDim.y == 2);
  atomicAdd(sum, blockIdx.x + blockIdx.y);
}

int main() {
  Node *nodes;
  int *global, **mailbox;
  OK(hipMalloc(&nodes, 64 * sizeof *nodes));
  OK(hipMalloc(&global, 64 * sizeof *global));
  OK(hipMalloc(&mailbox, 64 * sizeof *mailbox));
  chain<<<1, 64>>>(nodes);
  walk<<<1, 1>>>(nodes);
  anywhere<<<1, 64, 64 * sizeof(int)>>>(global, mailbox);
  launchIndexed<3>(nodes);
  launchIndexed<60>(nodes);
  auto *sum = allocate<unsigned long long>(1);
  count<<<dim3(70000, 2), 1>>>(sum);
  waitForKernels();
  EXPECT(*sum == 70000ULL * 70000);
  return verdict();
}
