#include <hip/hip_runtime.h>

static __global__ void square(int *number) { *number *= *number; }

extern "C" void launch(int *number) { square<<<1, 1>>>(number); }
