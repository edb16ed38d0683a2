// Variables, shared memory, arguments, lambdas, virtual calls, function pointers,
// the heap, and views of text.

// RUN: %passes-at -O2 -O0 -g
// RUN: %for-amd

#include "Inputs/check.h"
#include <memory>
#include <string_view>

struct Link {
  const char *name;
  int *target;
};
__device__ int counters[4] = {1, 2, 3, 4};
__constant__ double scale = 0.5;
__device__ Link link = {"second", &counters[1]};
__managed__ int managed = 7;
template <int N> __device__ int numbered = N;

__device__ __attribute__((noinline)) int lookUp(int index) {
  static const int table[] = {10, 20, 30};
  static int calls;
  return table[index] + ++calls;
}

__global__ void variables() {
  HOLDS(counters[3] == 4 && scale == 2.5 && link.name[1] == 'e' && *link.target == 2);
  HOLDS(lookUp(hide(1)) == 21 && lookUp(hide(2)) == 32 && numbered<5> == 5);
  *link.target = managed++;
}

__device__ __attribute__((noinline)) int neighbour(int value) {
  __shared__ int values[64];
  values[threadIdx.x] = value;
  __syncthreads();
  value = values[63 - threadIdx.x];
  __syncthreads();
  return value;
}

template <int Factor> __global__ void sharing() {
  extern __shared__ double reals[];
  extern __shared__ char bytes[];
  reals[threadIdx.x] = threadIdx.x;
  HOLDS(neighbour(Factor * threadIdx.x) == int(Factor * (63 - threadIdx.x)));
  HOLDS(reinterpret_cast<double *>(bytes)[threadIdx.x ^ 1] == (threadIdx.x ^ 1));
}

struct Empty {};
struct Odd {
  unsigned kind : 3, index : 21;
  char tail;
  bool flag;
  __int128 key;
};
__global__ void arguments(Empty, bool flip, Odd odd, char sign, __int128 wide, Odd *out) {
  HOLDS(flip && odd.kind == 5 && odd.index == 70000 && odd.tail == 'x' && odd.flag && sign == -3);
  out->index = odd.index + odd.kind;
  out->key = odd.key * wide;
}

template <class F> __global__ void apply(F f) { f(threadIdx.x); }

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int side() const = 0;
  __device__ virtual int area() const { return side() * side(); }
};
struct Square : Shape {
  int length;
  __device__ Square(int length) : length(length) {}
  __device__ int side() const override { return length; }
};
struct Flat : Shape {
  __device__ int side() const override { return 9; }
  __device__ int area() const override { return 0; }
};

__global__ void create(Shape **shapes) {
  shapes[threadIdx.x] = threadIdx.x % 2 ? static_cast<Shape *>(new Flat) : new Square(threadIdx.x);
}
__global__ void consume(Shape **shapes) {
  int self = threadIdx.x;
  HOLDS(shapes[self]->area() == (self % 2 ? 0 : self * self));
  delete shapes[self];
}

using Operation = float (*)(float, float);
__device__ float add(float a, float b) { return a + b; }
__device__ float multiply(float a, float b) { return a * b; }
__device__ Operation operations[] = {add, multiply};

__global__ void pointers(Operation fromHost) {
  HOLDS(operations[threadIdx.x](3, 4) == (threadIdx.x ? 12 : 7) && fromHost(5, 6) == 30);
}

__global__ void heap() {
  for (int round = 0; round < 40; ++round) {
    auto *block = static_cast<int *>(hide(malloc(100000)));
    HOLDS(block);
    memset(block, threadIdx.x, 100000);
    HOLDS(hide(block)[24999] == int(threadIdx.x * 0x01010101));
    free(block);
  }
  HOLDS(!hide(malloc(1ULL << 40)));
}

__global__ void views(bool isLong) {
  std::string_view text(isLong ? "h\xe9llo" : "hi");
  HOLDS(text.size() == 5 && text.find('o') == 4 && text.find('\xe9') == 1 && text.find('i') == text.npos);
  HOLDS(text > "hello" && text < "i" && text == "h\xe9llo");
}

int main() {
  double factor = 2.5;
  int second = 0;
  OK(hipMemcpyToSymbol(HIP_SYMBOL(scale), &factor, sizeof factor));
  managed += 1;
  variables<<<1, 1>>>();
  waitForKernels();
  OK(hipMemcpyFromSymbol(&second, counters, sizeof second, sizeof second));
  EXPECT(second == 8 && managed == 9);
  EXPECT(*(second == 8 ? &managed : std::addressof(second)) == 9);
  int *addresses[] = {&managed, nullptr, nullptr, &managed};
  EXPECT(*addresses[second - 5] == 9);

  sharing<2><<<3, 64, 64 * sizeof(double)>>>();
  sharing<3><<<3, 64, 64 * sizeof(double)>>>();

  Odd *odd = allocate<Odd>(1);
  arguments<<<1, 1>>>({}, true, {5, 70000, 'x', true, __int128(3) << 64}, -3, __int128(1) << 20, odd);
  waitForKernels();
  EXPECT(odd->index == 70005 && odd->key == __int128(3) << 84);

  int *out = allocate<int>(4), bias = 100;
  apply<<<1, 4>>>([=] __device__(int i) { out[i] = bias + i; });
  apply<<<1, 4>>>([=](int i) { out[i] *= 2; });
  waitForKernels();
  EXPECT(out[0] == 200 && out[3] == 206);

  Shape **shapes = allocate<Shape *>(8);
  create<<<1, 8>>>(shapes);
  consume<<<1, 8>>>(shapes);
  Operation chosen;
  OK(hipMemcpyFromSymbol(&chosen, operations, sizeof chosen, sizeof chosen));
  pointers<<<1, 2>>>(chosen);
  heap<<<2, 8>>>();
  views<<<1, 1>>>(true);
  return verdict();
}
