// Integer intrinsics, conversions, barriers and fences.

#pragma once

#include "hip_attributes.h"

// clang-format off
extern "C" {
__device__ void __syncthreads();
__device__ int __syncthreads_count(int);
__device__ int __syncthreads_and(int);
__device__ int __syncthreads_or(int);
__device__ void __threadfence_block();
__device__ void __threadfence();
__device__ void __threadfence_system();

__device__ unsigned __popc(unsigned);
__device__ unsigned __popcll(unsigned long long);
__device__ int __clz(int);
__device__ int __clzll(long long);
__device__ unsigned __ffs(int);
__device__ unsigned __ffsll(long long);
__device__ unsigned __brev(unsigned);
__device__ unsigned long long __brevll(unsigned long long);
__device__ unsigned __byte_perm(unsigned, unsigned, unsigned);
__device__ unsigned __funnelshift_l(unsigned, unsigned, unsigned);
__device__ unsigned __funnelshift_lc(unsigned, unsigned, unsigned);
__device__ unsigned __funnelshift_r(unsigned, unsigned, unsigned);
__device__ unsigned __funnelshift_rc(unsigned, unsigned, unsigned);
__device__ unsigned __bitextract_u32(unsigned, unsigned, unsigned);
__device__ unsigned __bitinsert_u32(unsigned, unsigned, unsigned, unsigned);
__device__ int __hadd(int, int);
__device__ int __rhadd(int, int);
__device__ unsigned __uhadd(unsigned, unsigned);
__device__ unsigned __urhadd(unsigned, unsigned);
__device__ int __mul24(int, int);
__device__ unsigned __umul24(unsigned, unsigned);
__device__ int __mulhi(int, int);
__device__ unsigned __umulhi(unsigned, unsigned);
__device__ long long __mul64hi(long long, long long);
__device__ unsigned long long __umul64hi(unsigned long long, unsigned long long);
__device__ unsigned __sad(int, int, unsigned);
__device__ unsigned __usad(unsigned, unsigned, unsigned);

__device__ int __float_as_int(float);
__device__ unsigned __float_as_uint(float);
__device__ float __int_as_float(int);
__device__ float __uint_as_float(unsigned);
__device__ long long __double_as_longlong(double);
__device__ double __longlong_as_double(long long);
__device__ int __double2hiint(double);
__device__ int __double2loint(double);
__device__ double __hiloint2double(int, int);
__device__ double __int2double_rn(int);
__device__ double __uint2double_rn(unsigned);

// To nearest, towards zero, up and down.
#define __GPUCC_CONVERT(To, name, From) \
  __device__ To name##_rn(From); __device__ To name##_rz(From); \
  __device__ To name##_ru(From); __device__ To name##_rd(From);
__GPUCC_CONVERT(int, __float2int, float)
__GPUCC_CONVERT(unsigned, __float2uint, float)
__GPUCC_CONVERT(long long, __float2ll, float)
__GPUCC_CONVERT(unsigned long long, __float2ull, float)
__GPUCC_CONVERT(int, __double2int, double)
__GPUCC_CONVERT(unsigned, __double2uint, double)
__GPUCC_CONVERT(long long, __double2ll, double)
__GPUCC_CONVERT(unsigned long long, __double2ull, double)
__GPUCC_CONVERT(float, __double2float, double)
__GPUCC_CONVERT(float, __int2float, int)
__GPUCC_CONVERT(float, __uint2float, unsigned)
__GPUCC_CONVERT(float, __ll2float, long long)
__GPUCC_CONVERT(float, __ull2float, unsigned long long)
__GPUCC_CONVERT(double, __ll2double, long long)
__GPUCC_CONVERT(double, __ull2double, unsigned long long)
}
// clang-format on

// These only advise a cache.
#define __GPUCC_LOAD(name)                                                     \
  template <class __T> __GPUCC_DEVICE __T name(const __T *__address) {         \
    return *__address;                                                         \
  }
__GPUCC_LOAD(__ldg)
__GPUCC_LOAD(__ldca)
__GPUCC_LOAD(__ldcg)
__GPUCC_LOAD(__ldcs)

/// The offset and the width count modulo 64.
__GPUCC_DEVICE __UINT64_TYPE__ __bitextract_u64(__UINT64_TYPE__ __from,
                                                unsigned __offset,
                                                unsigned __width) {
  return __from >> __offset % 64 & ~(~0ULL << __width % 64);
}
__GPUCC_DEVICE __UINT64_TYPE__ __bitinsert_u64(__UINT64_TYPE__ __into,
                                               __UINT64_TYPE__ __field,
                                               unsigned __offset,
                                               unsigned __width) {
  __UINT64_TYPE__ __mask = ~(~0ULL << __width % 64) << __offset % 64;
  return (__into & ~__mask) | (__field << __offset % 64 & __mask);
}
