; RUN: gpucc-opt amd-lower-math %s | FileCheck %s

; CHECK-LABEL: @to_library(
; CHECK-NEXT: call float @__ocml_sin_f32(float %x)
; CHECK-NEXT: call double @__ocml_exp_f64(double %y)
; CHECK-NEXT: call float @__ocml_fmod_f32(float %x, float %x)
; CHECK-NEXT: call float @__ocml_pown_f32(float %x, i32 9)
define void @to_library(float %x, double %y) {
  call float @llvm.sin(float %x)
  call double @llvm.exp(double %y)
  frem float %x, %x
  call float @llvm.powi(float %x, i32 9)
  ret void
}

; CHECK-LABEL: @to_back_end(
; CHECK-NEXT: call float @llvm.exp.f32(
; CHECK-NEXT: call float @llvm.powi.f32.i32(
define void @to_back_end(float %x) {
  call float @llvm.exp(float %x)
  call float @llvm.powi(float %x, i32 8)
  ret void
}
