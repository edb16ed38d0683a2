/* The keywords of HIP. rocThrust knows by the name of this guard that they are
 * there. */

#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H

#include "../../gpucc/hip_attributes.h"

#endif
