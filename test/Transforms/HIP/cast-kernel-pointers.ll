; RUN: gpucc-opt hip-cast-kernel-pointers %s | FileCheck %s

; CHECK-LABEL: @k(
; CHECK: [[GENERIC:%.*]] = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
; CHECK-NEXT: store ptr addrspace(4) [[GENERIC]], ptr %slot
define spir_kernel void @k(ptr addrspace(1) %p) {
  %slot = alloca ptr addrspace(4)
  store ptr addrspace(1) %p, ptr %slot
  ret void
}

; CHECK-LABEL: @no_kernel(
; CHECK: store ptr addrspace(1) %p, ptr %slot
define void @no_kernel(ptr addrspace(1) %p) {
  %slot = alloca ptr addrspace(4)
  store ptr addrspace(1) %p, ptr %slot
  ret void
}
