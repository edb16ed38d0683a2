; RUN: gpucc-opt outline-called-kernels %s | FileCheck %s

; CHECK: define amdgpu_kernel void @callee(ptr addrspace(4) byref(i64) %in)
define amdgpu_kernel void @callee(ptr addrspace(4) byref(i64) %in) {
  %copy = alloca i64, addrspace(5)
  call void @llvm.memcpy(ptr addrspace(5) %copy, ptr addrspace(4) %in, i64 8, i1 false)
  ret void
}

; CHECK: define amdgpu_kernel void @caller(
; CHECK: [[FLAT:%.*]] = addrspacecast ptr addrspace(5) %p to ptr{{$}}
; CHECK: call void @callee.body(ptr byref(i64) [[FLAT]])
define amdgpu_kernel void @caller(ptr addrspace(5) %p) {
  %constant = addrspacecast ptr addrspace(5) %p to ptr addrspace(4)
  call amdgpu_kernel void @callee(ptr addrspace(4) byref(i64) %constant)
  ret void
}

; CHECK: define internal void @callee.body(ptr byref(i64) %0)
; CHECK: call void @llvm.memcpy.p5.p0.i64(
