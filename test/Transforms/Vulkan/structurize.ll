; RUN: gpucc-opt vulkan-structurize %s > %t && FileCheck %s < %t
; RUN: grep 'call void @work' %t | count 5

; CHECK-LABEL: @diamond(
; CHECK-NOT: phi
; CHECK: br i1 %a
; CHECK-NOT: {{phi|br i1}}
define void @diamond(i1 %a) {
  br i1 %a, label %then, label %else
then:
  call void @work(i32 1)
  br label %exit
else:
  call void @work(i32 2)
  br label %exit
exit:
  call void @work(i32 3)
  ret void
}

; `if (a || b)`: the arms meet and branch on a flag, and no block is copied.
; CHECK-LABEL: @either(
; CHECK: [[FLAG:%.*]] = phi i1 [ true, %0 ], [ %b, %second ]
; CHECK-NEXT: br i1 [[FLAG]], label %then, label %exit
define void @either(i1 %a, i1 %b) {
  br i1 %a, label %then, label %second
second:
  br i1 %b, label %then, label %exit
then:
  call void @work(i32 4)
  br label %exit
exit:
  call void @work(i32 1)
  ret void
}

declare void @work(i32)
