// gpucc includes this ahead of every HIP source: the keywords, and the parts of
// the C and C++ libraries that device code may use.
//
// It is kept lean, because parsing headers is most of a HIP compile. Programs
// written for AMD's headers may rely on those including much more. If a lean
// compile fails, gpucc tries again with __GPUCC_FULL_HEADERS__ defined.

#pragma once
#pragma clang system_header

#include "hip_attributes.h"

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
