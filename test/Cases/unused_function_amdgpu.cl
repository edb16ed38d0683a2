// Without optimisation, nothing else removes a function that no kernel reaches.

// RUN: gpucc -O0 --offload-arch=gfx90a %s -o %t && llvm-nm %t | FileCheck %s --implicit-check-not=spare
// RUN: gpucc -O0 -g --offload-arch=gfx1100 %s -o %t && llvm-nm %t | FileCheck %s --implicit-check-not=spare
// RUN: gpucc -O2 -Xclang -disable-llvm-passes --offload-arch=gfx90a %s -o %t && llvm-nm %t | FileCheck %s --implicit-check-not=spare
// CHECK: k.kd
// CHECK: wanted

// An object still exports it.
// RUN: gpucc -O0 -c --offload-arch=gfx90a %s -o %t.o && llvm-nm %t.o | grep 'T spare_caller'
// RUN: gpucc -O0 %t.o -o %t && llvm-nm %t | FileCheck %s --implicit-check-not=spare

float spare_leaf(float x) { return tan(x); }
float spare_caller(float x) { return spare_leaf(x); }
int spare_cycle(int n) { return n ? spare_cycle(n - 1) : 0; }
int spare_label(void) { return 2; }
int wanted(void) { return 1; }

kernel void k(global int *out) {
  *out = wanted();
  return;
never:
  *out = spare_label();
}
