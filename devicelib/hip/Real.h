// For the files that are compiled twice, with REAL as 32 and as 64.

#ifndef GPUCC_DEVICELIB_HIP_REAL_H
#define GPUCC_DEVICELIB_HIP_REAL_H

#include "Library.h"

#if REAL == 32
typedef float T;
#define CHOOSE(single, wide) single
#else
typedef double T;
#define CHOOSE(single, wide) wide
#endif

/// C's name for the function on T.
#define NAME(name) CHOOSE(name##f, name)

/// The target's own function on T.
#ifdef __AMDGCN__
#define BASE(name) JOIN(__ocml_##name##_f, REAL)
#else
#define BASE(name) name
#endif

#endif
