// hipFloatComplex and hipDoubleComplex.

#pragma once

#include "hip_vector_types.h"
#include <math.h>

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

// C is the complex type, T that of its parts, and f the suffix of its
// functions.
#define __GPUCC_COMPLEX(C, T, f)                                               \
  static __GPUCC_BOTH C make_##C(T __x, T __y) {                               \
    C __z = {__x, __y};                                                        \
    return __z;                                                                \
  }                                                                            \
  static __GPUCC_BOTH T hipCreal##f(C __z) { return __z.x; }                   \
  static __GPUCC_BOTH T hipCimag##f(C __z) { return __z.y; }                   \
  static __GPUCC_BOTH C hipConj##f(C __z) { return make_##C(__z.x, -__z.y); }  \
  static __GPUCC_BOTH T hipCabs##f(C __z) { return hypot##f(__z.x, __z.y); }   \
  static __GPUCC_BOTH T hipCsqabs##f(C __z) {                                  \
    return __z.x * __z.x + __z.y * __z.y;                                      \
  }                                                                            \
  static __GPUCC_BOTH C hipCadd##f(C __a, C __b) {                             \
    return make_##C(__a.x + __b.x, __a.y + __b.y);                             \
  }                                                                            \
  static __GPUCC_BOTH C hipCsub##f(C __a, C __b) {                             \
    return make_##C(__a.x - __b.x, __a.y - __b.y);                             \
  }                                                                            \
  static __GPUCC_BOTH C hipCmul##f(C __a, C __b) {                             \
    return make_##C(__a.x * __b.x - __a.y * __b.y,                             \
                    __a.x * __b.y + __a.y * __b.x);                            \
  }                                                                            \
  static __GPUCC_BOTH C hipCfma##f(C __a, C __b, C __c) {                      \
    return hipCadd##f(hipCmul##f(__a, __b), __c);                              \
  }                                                                            \
  static __GPUCC_BOTH C hipCdiv##f(C __a, C __b) {                             \
    /* Scaled, so that the square does not overflow. */                        \
    T __scale = fabs##f(__b.x) + fabs##f(__b.y);                               \
    C __unit = make_##C(__b.x / __scale, -__b.y / __scale);                    \
    C __top = hipCmul##f(make_##C(__a.x / __scale, __a.y / __scale), __unit);  \
    T __bottom = hipCsqabs##f(__unit);                                         \
    return make_##C(__top.x / __bottom, __top.y / __bottom);                   \
  }
__GPUCC_COMPLEX(hipFloatComplex, float, f)
__GPUCC_COMPLEX(hipDoubleComplex, double, )

static __GPUCC_BOTH hipComplex make_hipComplex(float __x, float __y) {
  return make_hipFloatComplex(__x, __y);
}
static __GPUCC_BOTH hipFloatComplex
hipComplexDoubleToFloat(hipDoubleComplex __z) {
  return make_hipFloatComplex((float)__z.x, (float)__z.y);
}
static __GPUCC_BOTH hipDoubleComplex
hipComplexFloatToDouble(hipFloatComplex __z) {
  return make_hipDoubleComplex(__z.x, __z.y);
}
