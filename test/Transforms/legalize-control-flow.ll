; RUN: gpucc-opt legalize-control-flow %s | FileCheck %s

; CHECK-LABEL: @edges(
; CHECK: i32 1, label %[[FUNNEL:.*]]
; CHECK-NEXT: i32 2, label %[[FUNNEL]]
; CHECK: phi i32 [ 2, %other ], [ 1, %[[FUNNEL]] ]
define i32 @edges(i32 %n) {
entry:
  switch i32 %n, label %other [ i32 1, label %join
                                i32 2, label %join ]
other:
  br label %join
join:
  %r = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %other ]
  ret i32 %r
}

; CHECK-LABEL: @order(
; CHECK-NEXT: alloca
; CHECK-NEXT: br label %first
; CHECK: first:
; CHECK: second:
define void @order(i1 %c) {
  br i1 %c, label %first, label %first
second:
  %late = alloca i32
  ret void
first:
  br label %second
}
