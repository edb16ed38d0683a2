; RUN: gpucc-opt hip-resolve-indirect-calls %s | FileCheck %s

; CHECK: @table = global [2 x ptr] [ptr inttoptr (i64 [[NUMBER:-?[0-9]+]] to ptr), ptr inttoptr
@table = global [2 x ptr] [ptr @same, ptr @other_type]

define i32 @same(i32 %x) { ret i32 %x }
define void @other_type() { ret void }

; CHECK-LABEL: @calls(
; CHECK: switch i64
; CHECK-NEXT: i64 [[NUMBER]], label
; CHECK-NEXT: ]
; CHECK: @__gpucc_stray_call()
; CHECK-NEXT: unreachable
; CHECK: call i32 @same(i32 1)
define i32 @calls(ptr %f) {
  %r = call i32 %f(i32 1)
  ret i32 %r
}

; CHECK-LABEL: @reaches_none(
; CHECK-NEXT: call float %f()
define float @reaches_none(ptr %f) {
  %r = call float %f()
  ret float %r
}

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"gpucc.hip", i32 1}
