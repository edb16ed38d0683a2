// threadIdx, blockIdx, blockDim, gridDim and warpSize.

#pragma once

#include "../hip/hip_runtime_api.h"
#include "../hip/hip_vector_types.h"

#define __GPUCC_COORDINATE(name, axis, number)                                 \
  __declspec(property(get = __##axis)) unsigned axis;                          \
  static __GPUCC_DEVICE unsigned __##axis() { return __gpucc_##name(number); }

#define __GPUCC_INDEX(variable, name)                                          \
  extern "C" __device__ unsigned __gpucc_##name(unsigned)                      \
      __attribute__((const));                                                  \
  struct __gpucc_##name##_t {                                                  \
    __GPUCC_COORDINATE(name, x, 0)                                             \
    __GPUCC_COORDINATE(name, y, 1)                                             \
    __GPUCC_COORDINATE(name, z, 2)                                             \
    __GPUCC_DEVICE operator dim3() const { return {x, y, z}; }                 \
    __GPUCC_DEVICE operator uint3() const { return {x, y, z}; }                \
  };                                                                           \
  static constexpr __gpucc_##name##_t variable{};

__GPUCC_INDEX(threadIdx, thread_index)
__GPUCC_INDEX(blockIdx, block_index)
__GPUCC_INDEX(blockDim, block_size)
__GPUCC_INDEX(gridDim, grid_size)

static constexpr int warpSize = __AMDGCN_WAVEFRONT_SIZE__;

#define hipThreadIdx_x (__gpucc_thread_index(0))
#define hipThreadIdx_y (__gpucc_thread_index(1))
#define hipThreadIdx_z (__gpucc_thread_index(2))
#define hipBlockIdx_x (__gpucc_block_index(0))
#define hipBlockIdx_y (__gpucc_block_index(1))
#define hipBlockIdx_z (__gpucc_block_index(2))
#define hipBlockDim_x (__gpucc_block_size(0))
#define hipBlockDim_y (__gpucc_block_size(1))
#define hipBlockDim_z (__gpucc_block_size(2))
#define hipGridDim_x (__gpucc_grid_size(0))
#define hipGridDim_y (__gpucc_grid_size(1))
#define hipGridDim_z (__gpucc_grid_size(2))
