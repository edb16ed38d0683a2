; RUN: gpucc-opt hip-keep-lock-step %s | FileCheck %s

target triple = "spirv64"

@tile = internal addrspace(3) global [1024 x i32] undef

; CHECK-LABEL: @reads_neighbour(
; CHECK: store i32 1
; CHECK: call spir_func void @__gpucc_sync_warp()
; CHECK-NEXT: load i32
define spir_kernel void @reads_neighbour(ptr addrspace(1) %out) {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %mine = getelementptr i32, ptr addrspace(3) @tile, i64 %id
  store i32 1, ptr addrspace(3) %mine
  %other = xor i64 %id, 1
  %theirs = getelementptr i32, ptr addrspace(3) @tile, i64 %other
  %x = load i32, ptr addrspace(3) %theirs
  store i32 %x, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @reads_own(
; CHECK-NOT: @__gpucc_sync_warp
; CHECK: ret void
define spir_kernel void @reads_own(ptr addrspace(1) %out) {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %mine = getelementptr i32, ptr addrspace(3) @tile, i64 %id
  store i32 1, ptr addrspace(3) %mine
  %x = load i32, ptr addrspace(3) %mine
  store i32 %x, ptr addrspace(1) %out
  ret void
}

declare i64 @_Z12get_local_idj(i32)
