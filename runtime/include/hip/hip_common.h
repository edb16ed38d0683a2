/* What every header of the host API needs, in C and in C++. */

#ifndef GPUCC_HIP_COMMON_H
#define GPUCC_HIP_COMMON_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define __GPUCC_DEFAULT(value) = value
#else
#define __GPUCC_DEFAULT(value)
#endif

#endif
