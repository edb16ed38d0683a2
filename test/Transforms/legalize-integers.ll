; The values are checked in unittests/Transforms.cpp.

; RUN: gpucc-opt legalize-integers %s | FileCheck %s --implicit-check-not=i33 --implicit-check-not=i128

; CHECK-LABEL: @odd(
; CHECK: mul i64
define i32 @odd(i32 %n) {
  %wide = zext i32 %n to i33
  %square = mul i33 %wide, %wide
  %half = lshr i33 %square, 1
  %r = trunc i33 %half to i32
  ret i32 %r
}

; CHECK-LABEL: @two_limbs(
; CHECK: add i64
; CHECK: icmp ult i64
define i64 @two_limbs(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %sum = add i128 %x, %y
  %carry = lshr i128 %sum, 64
  %r = trunc i128 %carry to i64
  ret i64 %r
}

; CHECK-LABEL: @usual(
; CHECK-NEXT: %r = add i16 %a, %a
define i16 @usual(i16 %a) {
  %r = add i16 %a, %a
  ret i16 %r
}
