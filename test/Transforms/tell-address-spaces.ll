; RUN: gpucc-opt tell-address-spaces %s | FileCheck %s --implicit-check-not=@asks

; The runtime is asked only if it knows that a private variable is not global.
; CHECK-LABEL: @k(
; CHECK: [[PROBE:%.*]] = call spir_func ptr addrspace(1) @__to_global(
; CHECK: [[FLAT:%.*]] = icmp ne ptr addrspace(1) [[PROBE]], null
; CHECK: br i1 [[FLAT]]
; CHECK: ptrtoint ptr addrspace(3) %tile
; CHECK: [[OURS:%.*]] = select i1 {{.*}}, ptr addrspace(3) null
; CHECK: [[THEIRS:%.*]] = call ptr addrspace(3) @__to_local(
; CHECK: phi ptr addrspace(3) [ [[THEIRS]], {{.*}} ], [ [[OURS]],
define spir_kernel void @k(ptr addrspace(3) %tile) {
  %generic = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  call void @asks(ptr addrspace(4) %generic)
  ret void
}

define internal void @asks(ptr addrspace(4) %p) {
  %local = call ptr addrspace(3) @__to_local(ptr addrspace(4) %p)
  store i32 1, ptr addrspace(3) %local
  ret void
}

; CHECK-LABEL: @quiet(
; CHECK-NEXT: ret void
define spir_kernel void @quiet(ptr addrspace(3) %tile) { ret void }

declare ptr addrspace(3) @__to_local(ptr addrspace(4))
