// Printing a float or a half needs no doubles, and gives what the host prints.

// RUN: gpucc -O0 --spirv-capability=-Float64 %s -o %t && %t > %t.device
// RUN: %t host > %t.host && diff %t.host %t.device
// RUN: gpucc --spirv-capability=-Float64 %s -o %t && %t > %t.device && diff %t.host %t.device
// RUN: %exact %s < %t.device

// CHECK: -0x0p+0 -0 -0.000000 0 -0 -0 2.5
// CHECK: 0x1p-149 1.4013e-45 0.000000 -1.4013e-45 1.4013e-45 0 2.5
// CHECK: 0x1.fffffcp-127 {{.*}}
// CHECK: 0x1.8p+1 3 3.000000 -3 3 3 2.5
// CHECK: -inf -inf -inf inf -inf -inf 2.5

#include <hip/hip_fp16.h>

template <typename... Types> __host__ __device__ void say(const char *format, Types... values) {
  printf(format, values...);
}

__host__ __device__ void print(unsigned bits) {
  float x = __builtin_bit_cast(float, bits);
  float2 pair = {x, -x};
  printf("%a %g ", x, (double)x);
  say("%f %g ", x, pair.y);
  printf("%g %g %g\n", bits != 1234 ? x : 0.5, __half2float(__float2half(x)), 2.5f);
}

__global__ void kernel(unsigned bits) { print(bits); }

// RUN: gpucc -DNATIVE --spirv-capability=-Float64 --cuda-device-only %s -o %t.spv
#ifdef NATIVE
__global__ void halves(_Float16 *a, __fp16 *b) { printf("%f %f %f\n", *a, (double)*a, *b); }
#endif

int main(int count, char **) {
  for (unsigned bits : {0U, 0x80000000U, 1U, 0x400U, 0x7fffffU, 0x800000U, 0x3dcccccdU, 0x40400000U,
                        0x7f7fffffU, 0x7f800000U, 0xff800000U})
    if (count > 1)
      print(bits);
    else
      kernel<<<1, 1>>>(bits);
  return hipDeviceSynchronize();
}
