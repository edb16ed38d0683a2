; RUN: gpucc-opt lower-builtins --target-env=opencl2.0 %s | FileCheck %s

@format = addrspace(2) constant [2 x i8] c"x\00"

; CHECK-LABEL: @f(
; CHECK-NEXT: atomicrmw fadd ptr addrspace(1) %p, float %x
; CHECK-NEXT: [[FIRST:%.*]] = getelementptr inbounds [2 x i8], ptr addrspace(2) @format, i32 0, i32 0
; CHECK-NEXT: @printf(ptr addrspace(2) [[FIRST]])
; CHECK-NEXT: call float @_Z3sinf(float %x)
define void @f(ptr addrspace(1) %p, float %x) {
  call float @_Z16atomic_fetch_addPU3AS1VU7_Atomicff(ptr addrspace(1) %p, float %x)
  call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format)
  call float @_Z3sinf(float %x)
  ret void
}

declare float @_Z16atomic_fetch_addPU3AS1VU7_Atomicff(ptr addrspace(1), float)
declare i32 @printf(ptr addrspace(2), ...)
declare float @_Z3sinf(float)
