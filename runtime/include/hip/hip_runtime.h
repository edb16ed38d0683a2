// All of HIP: the host's API and, in a HIP compile, the language of kernels.

#pragma once

#include "amd_detail/host_defines.h"
#include "hip_runtime_api.h"
#include "hip_vector_types.h"

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __HIP__
#include "../gpucc/hip_prelude.h"

#include "../gpucc/hip_amdgcn.h"
#include "../gpucc/hip_atomics.h"
#include "../gpucc/hip_indices.h"
#include "../gpucc/hip_intrinsics.h"
#include "../gpucc/hip_textures.h"
#include "../gpucc/hip_warp.h"

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

// The second macro lets the first argument hide commas, as HIP_KERNEL_NAME
// does.
#define __GPUCC_LAUNCH(kernel, grid, block, shared, stream, ...)               \
  do {                                                                         \
    kernel<<<(grid), (block), (shared), (stream)>>>(__VA_ARGS__);              \
  } while (0)
#define hipLaunchKernelGGL(kernel, ...) __GPUCC_LAUNCH((kernel), __VA_ARGS__)

#ifdef __HIP_DEVICE_COMPILE__
#define __GPUCC_ON_DEVICE 1
#else
#define __GPUCC_ON_DEVICE 0
#endif
#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_DOUBLES__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_VOTE__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_BALLOT__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_3DGRID__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_SURFACE_FUNCS__ __GPUCC_ON_DEVICE
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 0
#endif
