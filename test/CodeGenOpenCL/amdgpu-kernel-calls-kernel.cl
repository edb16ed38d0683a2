// RUN: gpucc --offload-arch=gfx90a -cl-std=CL2.0 -O0 %s -o %t
// RUN: gpucc --offload-arch=gfx90a -cl-std=CL2.0 -O0 -g --abi=clang %s -o %t
// RUN: gpucc --offload-arch=gfx90a -cl-std=CL2.0 -O0 -S -emit-llvm %s -o - | opt -passes=verify -S | FileCheck %s --check-prefix=O0
// RUN: gpucc --offload-arch=gfx90a -cl-std=CL2.0 -S -emit-llvm %s -o - | FileCheck %s
// RUN: %run-levels -cl-std=CL2.0 %s --kernel outer out=zeros:3 s='{{1,2,3,4},5}' | %exact %s --check-prefix=VALUE

typedef struct { int v[4]; int n; } S;
constant S fixed = {{10, 20, 30, 40}, 2};

kernel void inner(S s, global int *out) { s.n += 1; *out = s.v[1] * s.n; }

// O0-LABEL: amdgpu_kernel void @outer(
// O0-COUNT-3: call void @inner.body(ptr {{.*}}, ptr addrspace(1)
// CHECK-LABEL: amdgpu_kernel void @outer(
// CHECK: store <2 x i32> <i32 60, i32 56>
// VALUE: out = 12 60 56
kernel void outer(S s, global int *out) {
  inner(s, out);
  inner(fixed, out + 1);
  S own = {{0, 7, 0, 0}, 7};
  inner(own, out + 2);
}
