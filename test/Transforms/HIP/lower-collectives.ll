; RUN: gpucc-opt hip-lower-collectives %s | FileCheck %s --implicit-check-not='call {{.*}}@__gpucc' --implicit-check-not=@meet

target triple = "spirv64"

; A word for each thread that the kernel may have.
; CHECK: @exchanges.scratch = internal addrspace(3) global [64 x i32]

define internal spir_func void @meet() {
  call spir_func void @__gpucc_sync_warp()
  ret void
}

; The threads that skip the branch come to the barrier too.
; CHECK-LABEL: @diverges(
; CHECK-NOT: br i1
; CHECK: call {{.*}} @_Z7barrierj(
; CHECK: br i1
; CHECK: store i32 1
define spir_kernel void @diverges(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %low = icmp ult i64 %id, 32
  br i1 %low, label %then, label %exit
then:
  call spir_func void @meet()
  store i32 1, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @exchanges(
; CHECK: store i32 %x, ptr addrspace(3)
; CHECK: call {{.*}} @_Z7barrierj(
; CHECK: load i32, ptr addrspace(3)
define spir_kernel void @exchanges(ptr addrspace(1) %out, i32 %x) "gpucc-max-block-size"="50" {
  %r = call spir_func i32 @__gpucc_exchange(i32 %x, i32 3)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @alone(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: ret void
define spir_kernel void @alone(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}

declare spir_func void @__gpucc_sync_warp() convergent
declare spir_func i32 @__gpucc_exchange(i32, i32) convergent
declare spir_func i64 @_Z12get_local_idj(i32)
