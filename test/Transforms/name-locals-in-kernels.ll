; RUN: gpucc-opt name-locals-in-kernels %s | FileCheck %s --implicit-check-not=@names

@tile = internal addrspace(3) global i32 undef

; CHECK-LABEL: @k(
; CHECK-NEXT: store i32 1, ptr addrspace(3) @tile
; CHECK-NEXT: call void @is_given(ptr addrspace(3) @tile)
define spir_kernel void @k() {
  call void @names()
  call void @is_given(ptr addrspace(3) @tile)
  ret void
}

define internal void @names() {
  store i32 1, ptr addrspace(3) @tile
  ret void
}

define internal void @is_given(ptr addrspace(3) %p) {
  store i32 2, ptr addrspace(3) %p
  ret void
}
