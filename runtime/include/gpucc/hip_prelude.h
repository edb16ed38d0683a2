// gpucc includes this ahead of every HIP source: the keywords, and the parts of
// the C and C++ libraries that device code may use.
//
// Programs rely on all that AMD's headers include, so that is here too. gpucc
// precompiles this once for all AMD GPUs, if it tests no macro of any one.

#pragma once
#pragma clang system_header

#include "hip_attributes.h"

// An editor may have another Clang, without this macro.
#if __clang_major__ != 19 && defined(__AMDGCN__)
#ifndef __AMDGCN_WAVEFRONT_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE__ 64
#endif
#endif

#ifndef __AMDGCN__
#ifndef __AMDGCN_WAVEFRONT_SIZE__
#ifdef __GPUCC_WARP_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE__ __GPUCC_WARP_SIZE__
#else
#define __AMDGCN_WAVEFRONT_SIZE__ 32
#endif
#define __AMDGCN_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE__
#endif

// Otherwise rocPRIM and hipCUB load and store in AMD's assembly.
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0
#define HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif

// The library's headers pick these up, so they come first.
#include "hip_libc.h"
#include "hip_math.h"

#include <math.h>
#include <stdlib.h>

// AMD's hipRTC has none of these.
#ifndef __HIPCC_RTC__
#include <algorithm>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <limits>
#include <new>
#include <thread>
#include <tuple>
#include <type_traits>
#include <utility>
#endif
