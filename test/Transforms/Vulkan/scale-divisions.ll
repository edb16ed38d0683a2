; RUN: gpucc-opt vulkan-scale-divisions --target-env=vulkan1.3 %s | FileCheck %s

; Beyond 2^96, both are scaled by 2^-32.
; CHECK-LABEL: @any_divisor(
; CHECK: [[FAR:%.*]] = fcmp ogt float {{.*}}, 0x45F0000000000000
; CHECK-NEXT: [[SCALE:%.*]] = select i1 [[FAR]], float 0x3DF0000000000000, float 1.0
; CHECK-NEXT: [[X:%.*]] = fmul float %x, [[SCALE]]
; CHECK-NEXT: [[Y:%.*]] = fmul float %y, [[SCALE]]
; CHECK-NEXT: fdiv float [[X]], [[Y]]
define float @any_divisor(float %x, float %y) {
  %r = fdiv float %x, %y
  ret float %r
}

; CHECK-LABEL: @halves(
; CHECK: fdiv float
; CHECK-NEXT: fptrunc float
define half @halves(half %x, half %y) {
  %r = fdiv half %x, %y
  ret half %r
}

; CHECK-LABEL: @left_alone(
; CHECK-NEXT: fdiv float %x, 3.0
; CHECK-NEXT: fdiv arcp float %third, %y
define float @left_alone(float %x, float %y) {
  %third = fdiv float %x, 3.0
  %r = fdiv arcp float %third, %y
  ret float %r
}
