// RUN: gpucc -S -emit-llvm --target-env=vulkan1.3 %s -o %t.ll
// RUN: gpucc-opt vulkan-assign-bindings --target-env=vulkan1.3 --describe %t.ll | FileCheck %s
// RUN: gpucc-opt vulkan-assign-bindings --target-env=vulkan1.3 --describe --shader-flag=--pod-args=buffer %t.ll \
// RUN:   | FileCheck %s --check-prefix=GATHERED
// RUN: echo 'define spir_kernel void @k() { ret void }' | %fails gpucc-opt vulkan-assign-bindings \
// RUN:   | %errors %s --check-prefix=BARE

// CHECK: "name":"small"{{[^}]*}}"set":0,"binding":0,"offset":0}
// CHECK-SAME: "name":"out"{{[^}]*}}"set":0,"binding":1,"offset":0}
// CHECK-SAME: "name":"large"{{[^}]*}}"set":0,"binding":2,"offset":0}

// Plain data takes the descriptor of its first member, and the buffer keeps its own.
// GATHERED: "name":"small"{{[^}]*}}"set":0,"binding":0,"offset":0}
// GATHERED-SAME: "name":"out"{{[^}]*}}"set":0,"binding":1,"offset":0}
// GATHERED-SAME: "name":"large"{{[^}]*}}"set":0,"binding":0,"offset":4}

// BARE: error: kernel 'k' has no interface to bind its arguments by
kernel void k(char small, global int *out, int large) { *out = small + large; }
