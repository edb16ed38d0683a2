// gpucc includes this ahead of every HIP source: the keywords, and the parts of
// the C and C++ libraries that device code may use.
//
// It is kept lean, because parsing headers is most of a HIP compile. Programs
// written for AMD's headers may rely on those including much more. If a lean
// compile fails, gpucc tries again with __GPUCC_FULL_HEADERS__ defined.

#pragma once
#pragma clang system_header

#include "hip_attributes.h"

#ifndef __AMDGCN_WAVEFRONT_SIZE__
#ifdef __GPUCC_WARP_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE__ __GPUCC_WARP_SIZE__
#else
#define __AMDGCN_WAVEFRONT_SIZE__ 32
#endif
#define __AMDGCN_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE__
#endif

// Otherwise rocPRIM and hipCUB load and store in AMD's assembly.
#ifndef __AMDGCN__
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0
#define HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#define HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif

#ifndef __GPUCC_FULL_HEADERS__
// C++17's special functions take three quarters of the time of <cmath>.
#define _GLIBCXX_BITS_SPECFUN_H 1
#endif

// The library's headers pick these up, so they come first.
#include "hip_libc.h"
#include "hip_math.h"

#include <math.h>
#include <stdlib.h>

#ifdef __GPUCC_FULL_HEADERS__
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
