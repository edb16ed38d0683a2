// Indices, vectors, half, integer and conversion intrinsics, and atomics.

// RUN: %passes-at -O2 -O0
// RUN: %for-amd
// RUN: gpucc -S --cuda-device-only --offload-arch=gfx90a -munsafe-fp-atomics %s -o - | grep global_atomic_add_f32

#include "Inputs/check.h"
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>

static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(float4) == 16);
static_assert(sizeof(uchar2) == 2 && alignof(double2) == 16 && alignof(half2) == 4);

__global__ void __launch_bounds__(24) indices(int *seen) {
  dim3 block = blockIdx;
  uint3 thread = threadIdx;
  HOLDS(blockDim.x == 2 && blockDim.y == 3 && hipBlockDim_z == 4);
  HOLDS(gridDim.x == 5 && hipGridDim_y == 6 && gridDim.z == 7);
  HOLDS(thread.x == hipThreadIdx_x && block.z == hipBlockIdx_z);
  ++seen[((block.z * 6 + block.y) * 5 + block.x) * 24 + (thread.z * 3 + thread.y) * 2 + thread.x];
}

__global__ void vectors(float3 a, int4 b) {
  HOLDS(a + a * 2 == make_float3(3, 6, 9) && -a / 2 == float3(-.5, -1, -1.5));
  HOLDS((b << 1 | 1) == int4(3, 5, 7, 9) && (b % 2) != b && ~b == -b - 1);
  a -= 1, ++b;
  HOLDS(a.z == 2 && b.w == 5 && b[1] == 3);
  hipComplex z = hipCdivf(hipCmulf({a.y, a.z}, {3, 4}), {3, 4});
  HOLDS(fabsf(z.x - 1) + fabsf(z.y - 2) < 1e-5f);
}

__global__ void integers() {
  unsigned x = hide(0x80f01200u);
  unsigned long long wide = hide(1ULL << 40);
  HOLDS(__popc(x) == 7 && __popcll(wide - 1) == 40 && __clz(x >> 3) == 3 && __clzll(wide) == 23);
  HOLDS(__ffs(x) == 10 && __ffsll(wide) == 41 && __ffs(hide(0)) == 0 && __clz(hide(0)) == 32);
  HOLDS(__brev(x) == 0x00480f01 && __brevll(wide) == 1 << 23);
  HOLDS(__byte_perm(x, 0xaabbccdd, 0x7143) == 0xaa12dd80);
  HOLDS(__funnelshift_l(x, 1, 36) == 0x18 && __funnelshift_rc(x, 7, 99) == 7);
  HOLDS(__mul24(hide(-2), 0x1000003) == -6 && __umul24(x, 2) == 0x1e02400);
  HOLDS(__mulhi(x, 4) == -2 && __umulhi(x, 4) == 2 && __umul64hi(wide, wide) == 1 << 16);
  HOLDS(__mul64hi(-wide, wide) == -(1 << 16) && __sad(hide(-3), 4, 1) == 8);
  HOLDS(__hadd(hide(INT_MAX), INT_MAX) == INT_MAX && __urhadd(x, 1) == x / 2 + 1);
  HOLDS(min(hide(-1), 2) == -1 && max(x, 1u) == x && min(wide, 3) == 3 && llabs(hide(-5LL)) == 5);

  float f = hide(-2.5f);
  HOLDS(__float2int_rn(f) == -2 && __float2int_rz(f) == -2 && __float2int_rd(f) == -3);
  HOLDS(__float2uint_ru(-f) == 3 && __float2uint_rn(f) == 0 && __double2ll_rd(f) == -3);
  HOLDS(__float2int_rz(f * -1e30f) == INT_MAX && __float2int_rn(nanf("")) == 0);
  HOLDS(__int2float_ru(hide(0x1000001)) == 0x1000002 && __int2float_rz(hide(0x1000003)) == 0x1000002);
  HOLDS(__double2float_ru(hide(1 + 0x1p-40)) == 1 + 0x1p-23f);
  HOLDS(__float_as_uint(f) == 0xc0200000 && __int_as_float(hide(0x3f800000)) == 1);
  HOLDS(__hiloint2double(__double2hiint(f), __double2loint(f)) == f);
}

// Each half, and the floats at and around the midpoint to the next one.
__host__ __device__ unsigned roundings(unsigned short bits) {
  float low = __ushort_as_half(bits), middle = (low + float(__ushort_as_half(bits + 1))) / 2;
  unsigned digest = 0;
  for (float x : {low, middle, middle * (1 + 0x1p-23f), middle * (1 - 0x1p-23f), low * 4})
    for (half h : {__float2half_rn(x), __float2half_rz(x), __float2half_ru(x), __float2half_rd(x)})
      digest = digest * 31 + (__hisnan(h) ? 1 : __half_as_ushort(h));
  return digest;
}

__global__ void halves(unsigned *digests, half *sum) {
  unsigned bits = blockIdx.x * blockDim.x + threadIdx.x;
  digests[bits] = roundings(bits);
  if (bits >= 100)
    return;
  atomicAdd(&sum[1], half(0.5f));
  half a = hide(2048.f), one = 1;
  HOLDS(a + one == a && a + half(3) == half(2052) && a * 0.5f == 1024.f && -a < one);
  HOLDS(__half2int_rn(__hdiv(one, half(.25))) == 4 && hsqrt(a + a) == half(64));
  // The sum is just above a tie, which rounding it to float first would hide.
  HOLDS(__hfma(half(hide(3.f)), half(683), half(0x1p-24f)) == half(2050));
  half2 pair = __hfma2(__floats2half2_rn(1, 2), __half2half2(one + one), make_half2(a, one));
  HOLDS(__low2float(pair) == 2050 && __high2float(pair) == 5 && __hbgt2(pair, -pair));
}

struct Totals {
  int sum, least, bits;
  unsigned up, down, swaps;
  unsigned long long wide;
  float real, most;
  double precise;
};

__global__ void atomics(Totals *all) {
  __shared__ float inBlock;
  int self = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0)
    inBlock = 0;
  __syncthreads();
  atomicAdd_block(&inBlock, 0.5);
  atomicAdd(&all->sum, 3), atomicSub(&all->sum, 1), atomicMin(&all->least, -self);
  atomicOr(&all->bits, 1 << self % 8), atomicXor(&all->bits, 256);
  atomicInc(&all->up, 99), atomicDec(&all->down, 99);
  atomicAdd_system(&all->wide, 1ULL << 32), atomicMax(&all->most, self), atomicAdd(&all->precise, 0.25);
  for (unsigned old = 0, seen; (seen = atomicCAS(&all->swaps, old, old + 1)) != old;)
    old = seen;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0)
    atomicAdd(&all->real, atomicExch(&inBlock, 0.f));
}

int main() {
  int *seen = allocate<int>(5040);
  hipLaunchKernelGGL(indices, dim3(5, 6, 7), dim3(2, 3, 4), 0, 0, seen);
  vectors<<<1, 1>>>({1, 2, 3}, make_int4(1, 2, 3, 4));
  integers<<<1, 1>>>();
  waitForKernels();
  for (int i = 0; i < 5040; ++i)
    EXPECT(seen[i] == 1);

  unsigned *digests = allocate<unsigned>(65536);
  half *sum = allocate<half>(2);
  halves<<<256, 256>>>(digests, sum);
  waitForKernels();
  EXPECT(sum[0] == 0.f && sum[1] == 50.f);
  for (unsigned bits = 0; bits < 65536 && !Failures; ++bits)
    EXPECT(digests[bits] == roundings(bits));
  EXPECT(__half_as_ushort(65519.f) == 0x7bff && __half_as_ushort(65520.f) == 0x7c00);
  EXPECT(__half_as_ushort(0x1p-25f) == 0 && __half_as_ushort(0x1.8p-24f) == 2 && __half_as_ushort(1 / 3.) == 0x3555);

  Totals *all = allocate<Totals>(1);
  atomics<<<4, 64>>>(all);
  waitForKernels();
  EXPECT(all->sum == 512 && all->least == -255 && all->bits == 255 && all->swaps == 256);
  EXPECT(all->up == 56 && all->down == 44 && all->wide == 1ULL << 40);
  EXPECT(all->real == 128 && all->most == 255 && all->precise == 64);
  return verdict();
}
