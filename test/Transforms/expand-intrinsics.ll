; The values of the other expansions are checked in unittests/Transforms.cpp.

; RUN: %fresh
; RUN: gpucc-opt expand-intrinsics math.ll | FileCheck %s
; RUN: %run-levels math.ll kernel.cl x=48 out=zeros:5 | %exact %s --check-prefix=VALUE
; VALUE: out = 0.75 6 384 2304 0

;--- kernel.cl
void math(float x, global float *out);
kernel void k(float x, global float *out) { math(x, out); }

;--- math.ll
; CHECK: call spir_func float @_Z4logbf(
; CHECK: call spir_func float @_Z5ldexpfi(float %x, i32 3)
; CHECK: call spir_func float @_Z4pownfi(float %x, i32 2)
; CHECK-NOT: call {{.*}} @llvm.memcpy
define spir_func void @math(float %x, ptr addrspace(1) %out) {
  %pair = call {float, i32} @llvm.frexp(float %x)
  %fraction = extractvalue {float, i32} %pair, 0
  %exponent = extractvalue {float, i32} %pair, 1
  %e = sitofp i32 %exponent to float
  %scaled = call float @llvm.ldexp(float %x, i32 3)
  %square = call float @llvm.powi(float %x, i32 2)
  %v0 = insertelement <4 x float> poison, float %fraction, i32 0
  %v1 = insertelement <4 x float> %v0, float %e, i32 1
  %v2 = insertelement <4 x float> %v1, float %scaled, i32 2
  %v3 = insertelement <4 x float> %v2, float %square, i32 3
  store <4 x float> %v3, ptr addrspace(1) %out
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(1) %out, i64 0, i1 false)
  ret void
}
