; RUN: gpucc-opt vulkan-unroll-over-arrays %s | FileCheck %s

; CHECK-LABEL: @constant_places(
; CHECK-NOT: phi
; CHECK-COUNT-40: store i32
; CHECK-NOT: phi
; CHECK: ret
define i32 @constant_places(i32 %x) {
entry:
  %array = alloca [64 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %place = xor i32 %i, 5
  %at = getelementptr i32, ptr %array, i32 %place
  store i32 %x, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 40
  br i1 %more, label %loop, label %exit
exit:
  %r = load i32, ptr %array
  ret i32 %r
}

; The array would stay in memory anyway.
; CHECK-LABEL: @indexed_later(
; CHECK: phi i32
define i32 @indexed_later(i32 %x) {
entry:
  %array = alloca [64 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %array, i32 %i
  store i32 %i, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 40
  br i1 %more, label %loop, label %exit
exit:
  %chosen = getelementptr i32, ptr %array, i32 %x
  %r = load i32, ptr %chosen
  ret i32 %r
}

; CHECK-LABEL: @forbidden(
; CHECK: phi i32
define i32 @forbidden(i32 %x) {
entry:
  %array = alloca [64 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %array, i32 %i
  store i32 %x, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 40
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  %r = load i32, ptr %array
  ret i32 %r
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
