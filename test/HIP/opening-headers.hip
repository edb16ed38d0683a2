// A program means the same whatever it uses of the C++ library, and what its headers define is
// initialised in order and known to the host.
// RUN: %passes-at -O2 -w -fgpu-rdc -std=c++20
// RUN: %for-amd -Werror
// RUN: gpucc -E --cuda-host-only %s | grep 'double zeta = std::riemann_zeta'

#include "Inputs/opening.h"

#ifdef __cpp_lib_math_special_functions
double zeta = std::riemann_zeta(2.0);
#endif
int fifth = ++turn;

int main() {
  EXPECT(zeta > 1.6449 && zeta < 1.645);
  EXPECT(first == 1 && inner::second == 2 && third == 3 && fourth == 4 && fifth == 5);
  EXPECT(Late<int>::value == 4 && alias() == 5 && std::vector<char>(3).size() == 3);
  int *out = allocate<int>(1);
  setFactor(7);
  scale<<<1, 1>>>(out, 12);
  waitForKernels();
  EXPECT(*out == 42);
  return verdict();
}
