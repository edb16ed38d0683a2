; RUN: gpucc-opt lower-synchronization %s | FileCheck %s

; CHECK-LABEL: @older(
; CHECK-NEXT: atomicrmw umin ptr addrspace(1) %p, i32 7 syncscope("device") monotonic
; CHECK-NEXT: atomicrmw sub ptr addrspace(3) %l, i32 1 syncscope("workgroup") monotonic
; CHECK-NEXT: cmpxchg ptr addrspace(1) %p, i32 1, i32 2 syncscope("device") monotonic monotonic
define void @older(ptr addrspace(1) %p, ptr addrspace(3) %l) {
  %a = call i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1) %p, i32 7)
  %b = call i32 @_Z8atom_decPU3AS3Vi(ptr addrspace(3) %l)
  %c = call i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %p, i32 1, i32 2)
  ret void
}

; CHECK-LABEL: @fences(
; CHECK-NEXT: @[[FENCE:_Z22atomic_work_item_fence[^(]*]](i32 3, i32 3, i32 2)
; CHECK-NEXT: @[[FENCE]](i32 3, i32 5, i32 3)
; CHECK-NEXT: @[[FENCE]](i32 3, i32 2, i32 1)
; CHECK-NEXT: ret
define void @fences() {
  fence release
  fence syncscope("all_svm_devices") seq_cst
  fence syncscope("singlethread") acquire
  ret void
}

; CHECK-LABEL: @lock(
; CHECK-NEXT: atomicrmw xchg
; CHECK-NEXT: @[[FENCE]](i32 2, i32 2, i32 1)
; CHECK-NEXT: @[[FENCE]](i32 2, i32 3, i32 1)
; CHECK-NEXT: store atomic
; CHECK-NEXT: ret
define void @lock(ptr addrspace(3) %l) {
  %a = atomicrmw xchg ptr addrspace(3) %l, i32 1 acquire
  store atomic i32 0, ptr addrspace(3) %l release, align 4
  ret void
}

declare i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1), i32)
declare i32 @_Z8atom_decPU3AS3Vi(ptr addrspace(3))
declare i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1), i32, i32)
