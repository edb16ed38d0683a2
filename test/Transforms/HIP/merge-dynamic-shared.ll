; RUN: gpucc-opt hip-merge-dynamic-shared %s | FileCheck %s

@ints = external addrspace(3) global [0 x i32]
@floats = external addrspace(3) global [0 x float]
@fixed = internal addrspace(3) global i32 undef

; CHECK-COUNT-2: call spir_func ptr addrspace(3) @__gpucc_shared()
; CHECK-NEXT: store i32 1, ptr addrspace(3) %
; CHECK-NEXT: store float 2.0{{.*}}, ptr addrspace(3) %
; CHECK-NEXT: store i32 3, ptr addrspace(3) @fixed
define spir_kernel void @k() {
  store i32 1, ptr addrspace(3) @ints
  store float 2.0, ptr addrspace(3) @floats
  store i32 3, ptr addrspace(3) @fixed
  ret void
}
