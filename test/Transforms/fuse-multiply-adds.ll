; RUN: gpucc-opt fuse-multiply-adds %s | FileCheck %s

; CHECK-LABEL: @difference(
; CHECK-NEXT: [[NEGATED:%.*]] = fneg float %a
; CHECK-NEXT: call contract float @llvm.fmuladd.f32(float [[NEGATED]], float %b, float %c)
; CHECK-NEXT: ret
define float @difference(float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %r = fsub contract float %c, %product
  ret float %r
}

; CHECK-LABEL: @not_allowed(
; CHECK-NEXT: fmul float
; CHECK-NEXT: fadd contract float
define float @not_allowed(float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %r = fadd contract float %product, %c
  ret float %r
}
