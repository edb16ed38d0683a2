; RUN: gpucc-opt amd-use-generic-atomics %s | FileCheck %s

; CHECK: [[GENERIC:%.*]] = addrspacecast ptr addrspace(3) %p to ptr
; CHECK-NEXT: call i32 @_Z16atomic_fetch_addPU3AS0VU7_Atomicii(ptr [[GENERIC]], i32 1)
; CHECK-NEXT: call i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3) %p, i32 1)
define void @f(ptr addrspace(3) %p) {
  call i32 @_Z16atomic_fetch_addPU3AS3VU7_Atomicii(ptr addrspace(3) %p, i32 1)
  call i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3) %p, i32 1)
  ret void
}

declare i32 @_Z16atomic_fetch_addPU3AS3VU7_Atomicii(ptr addrspace(3), i32)
declare i32 @_Z10atomic_addPU3AS3Vii(ptr addrspace(3), i32)
