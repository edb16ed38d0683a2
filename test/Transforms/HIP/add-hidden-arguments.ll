; RUN: gpucc-opt hip-add-hidden-arguments --describe %s | FileCheck %s --implicit-check-not='call {{.*}}@__gpucc'

; CHECK-DAG: define void @helper(ptr addrspace(1) %0)
; CHECK-DAG: store i32 1, ptr addrspace(1) %0
define void @helper() {
  %block = call ptr addrspace(1) @__gpucc_variables()
  store i32 1, ptr addrspace(1) %block
  ret void
}

; CHECK-DAG: @needs(i32 %x, ptr addrspace(3) %0, ptr addrspace(1) %1)
; CHECK-DAG: call void @helper(ptr addrspace(1) %1)
; CHECK-DAG: store i32 %x, ptr addrspace(3) %0
define spir_kernel void @needs(i32 %x) {
  call void @helper()
  %shared = call ptr addrspace(3) @__gpucc_shared()
  store i32 %x, ptr addrspace(3) %shared
  ret void
}

; CHECK-DAG: @plain(i32 %x)
define spir_kernel void @plain(i32 %x) { ret void }

declare ptr addrspace(1) @__gpucc_variables()
declare ptr addrspace(3) @__gpucc_shared()

; CHECK: "hiddenArguments":["shared-memory","variables"],{{[^}]*}}"symbol":"needs"
; CHECK-SAME: "hiddenArguments":[],{{[^}]*}}"symbol":"plain"
