// Box::h lies in the padding of Sphere.

// RUN: gpucc %hip --offload-arch=gfx90a -S -emit-llvm %s -o - | FileCheck %s
// RUN: gpucc %hip --offload-arch=gfx90a -S -emit-llvm %s -o - --abi=fast | FileCheck %s
// RUN: gpucc %hip --offload-arch=gfx90a -S -emit-llvm %s -o - --abi=clang 2>&1 | FileCheck %s --check-prefix=LOST
// RUN: %run-levels %hip %s out=0 --abi=fast | %exact %s --check-prefix=VALUE

// CHECK: @k(
// CHECK-NEXT: store {{float 3.000000e\+00|i32 1077936128}}
// LOST: warning: --abi=clang loses bytes of 'Shape' when it is returned from 'makeBox'
// LOST: @k(
// LOST-NEXT: ret void
// VALUE: out = 3

struct Sphere { float radius; double mass; };
struct Box { float w, h, d; };
struct Shape { union { Sphere sphere; Box box; }; int kind; };
__device__ Shape makeBox(float w, float h, float d) { Shape s; s.box = {w, h, d}; s.kind = 1; return s; }
extern "C" __global__ void k(float *out) { *out = makeBox(2, 3, 4).box.h; }
