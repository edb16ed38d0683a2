// Each kernel makes one faulty access, in thread 3. The comment on that line is the report.

// RUN: gpucc -fsanitize=address %s -o %t
// RUN: %python %S/Inputs/reports.py %s env VK_DRIVER_FILES=/dev/null %t
// RUN: env VK_DRIVER_FILES=/dev/null %t right 2>&1 | %exact %s --implicit-check-not={{.}}
// CHECK: 7 6 5 4

#include <cstring>
#include <hip/hip_runtime.h>

struct Span {
  int *begin, *end;
};

#define K(name) __global__ void name(int *in, int *out, Span span, int **table)
#define ID (int)threadIdx.x

K(buffer) { out[ID + 1] = 1; } // writes 4 bytes at offset 16 of the allocation of 'out', which has 16 bytes
K(inner) { out[ID] = in[1 - ID]; } // reads 4 bytes at offset -4 of the allocation of 'in', which has 32 bytes
K(member) { out[ID] = span.end[ID - 3]; } // reads 4 bytes at offset 32 of an allocation, which has 32 bytes
K(loaded) { table[0][ID + 1] = 1; } // writes 4 bytes at offset 16 of an allocation, which has 16 bytes
K(null) { *table[ID / 3] = 1; } // writes 4 bytes at offset 0 of an allocation, which has 0 bytes
K(atomic) { atomicAdd(out + ID + 1, 1); } // writes 4 bytes at offset 16 of the allocation of 'out'

K(shared) {
  __shared__ int tile[3];
  tile[ID] = ID; // writes 4 bytes at offset 12 of the shared array 'tile', which has 12 bytes
  __syncthreads();
  out[ID] = __shfl_xor(tile[0], 1);
}

K(dynamic) {
  extern __shared__ int room[];
  room[ID + 1] = ID; // writes 4 bytes at offset 16 of the shared array 'room', which has 16 bytes
  __syncthreads();
  out[ID] = room[1];
}

K(own) {
  int three[3] = {};
  auto set = [&](int at) { three[at] = 1; }; // writes 4 bytes at offset 12 of the private array 'three'
  set(ID);
  out[ID] = three[0];
}

__device__ int counts[3];
K(variable) { counts[ID] = 1; } // writes 4 bytes at offset 12 of the global array 'counts', which has 12 bytes

K(asserting) { assert(in[ID + 4] != 0); } // reads 4 bytes at offset 32 of the allocation of 'in'

struct Reader {
  __device__ virtual int at(int *from, int index) { return from[index]; } // indirect reads 4 bytes at offset 32 of an allocation
};
struct Zero : Reader {
  __device__ int at(int *, int) override { return 0; }
};
K(indirect) {
  Reader one;
  Zero other;
  out[ID] = (ID ? &one : &other)->at(in, ID + 4);
}

K(right) {
  extern __shared__ int room[];
  room[ID] = span.end[-1 - ID];
  __syncthreads();
  table[0][ID] = room[ID] + in[-1];
}

int main(int, char **arguments) {
  int *in, *out, **table, values[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  (void)hipMalloc(&in, 32), (void)hipMalloc(&out, 16), (void)hipMalloc(&table, 16);
  int *pointers[2] = {out, nullptr};
  (void)hipMemcpy(in, values, 32, hipMemcpyHostToDevice);
  (void)hipMemcpy(table, pointers, 16, hipMemcpyHostToDevice);
#define RUN(name)                   \
  if (!strcmp(arguments[1], #name)) \
    name<<<1, 4, 16>>>(in + 1, out, {in, in + 8}, table);
  RUN(buffer) RUN(inner) RUN(member) RUN(loaded) RUN(null) RUN(atomic) RUN(shared) RUN(dynamic)
  RUN(own) RUN(variable) RUN(asserting) RUN(indirect) RUN(right)
  (void)hipMemcpy(values, out, 16, hipMemcpyDeviceToHost);
  printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
}
