// hipRAND's generators give a kernel the numbers that the same code gives the host.

#include <hip/hip_runtime.h>
#define QUALIFIERS __forceinline__ __host__ __device__
#include <hiprand/hiprand_kernel.h>

struct Draw {
  unsigned bits;
  float uniform, normal;
};

template <class State> __host__ __device__ Draw draw(unsigned sequence) {
  State state;
  hiprand_init(2024, sequence, 3, &state);
  return {hiprand(&state), hiprand_uniform(&state), hiprand_normal(&state)};
}

template <class State> __global__ void fill(Draw *draws) { draws[threadIdx.x] = draw<State>(threadIdx.x); }

template <class State> static bool agrees() {
  Draw *onDevice, got[64];
  if (hipMalloc(&onDevice, sizeof got))
    return false;
  fill<State><<<1, 64>>>(onDevice);
  bool isRight = !hipMemcpy(got, onDevice, sizeof got, hipMemcpyDeviceToHost) && got[0].bits != got[1].bits;
  for (unsigned i = 0; i < 64; ++i) {
    Draw right = draw<State>(i);
    // The device's sine is the quick one.
    isRight &= got[i].bits == right.bits && fabsf(got[i].uniform - right.uniform) < 1e-6f &&
               fabsf(got[i].normal - right.normal) < 1e-2f;
  }
  return isRight;
}

int main() {
  bool isRight = agrees<hiprandStateXORWOW_t>() && agrees<hiprandStatePhilox4_32_10_t>() && agrees<hiprandStateMRG32k3a_t>();
  puts(isRight ? "passed" : "wrong: the values");
  return !isRight;
}
