; RUN: gpucc-opt expand-builtins %s | FileCheck %s

; CHECK-LABEL: @vector_step(
; CHECK-NEXT: [[BELOW:%.*]] = fcmp olt <2 x float> %x, %edge
; CHECK-NEXT: select <2 x i1> [[BELOW]], <2 x float> zeroinitializer, <2 x float> <float 1.0
define <2 x float> @vector_step(<2 x float> %edge, <2 x float> %x) {
  %r = call <2 x float> @_Z4stepDv2_fS_(<2 x float> %edge, <2 x float> %x)
  ret <2 x float> %r
}

; CHECK-LABEL: @scalar_step(
; CHECK-NEXT: call float @_Z4stepff(
define float @scalar_step(float %edge, float %x) {
  %r = call float @_Z4stepff(float %edge, float %x)
  ret float %r
}

; CHECK-LABEL: @saturated(
; CHECK: mul i128
; CHECK: icmp sgt i128 {{.*}}, 9223372036854775807
; CHECK: icmp slt i128 {{.*}}, -9223372036854775808
define i64 @saturated(i64 %a, i64 %b, i64 %c) {
  %r = call i64 @_Z7mad_satlll(i64 %a, i64 %b, i64 %c)
  ret i64 %r
}

declare <2 x float> @_Z4stepDv2_fS_(<2 x float>, <2 x float>)
declare float @_Z4stepff(float, float)
declare i64 @_Z7mad_satlll(i64, i64, i64)
