; The values are checked in unittests/Transforms.cpp.

; RUN: gpucc-opt expand-wide-operations %s | FileCheck %s --implicit-check-not='{{(udiv|uitofp|switch) i128}}'

; CHECK-LABEL: @wide(
; CHECK: uitofp i64
; CHECK: icmp eq i128 %a, 7
; CHECK: switch i32
define float @wide(i128 %a, i128 %b) {
  %quotient = udiv i128 %a, %b
  %r = uitofp i128 %quotient to float
  switch i128 %a, label %other [i128 7, label %seven]
seven:
  ret float 0.0
other:
  ret float %r
}

; CHECK-LABEL: @usual(
; CHECK-NEXT: udiv i64 %a, %b
define i64 @usual(i64 %a, i64 %b) {
  %r = udiv i64 %a, %b
  ret i64 %r
}
