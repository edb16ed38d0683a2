; RUN: gpucc-opt remove-unreachable-blocks %s | FileCheck %s --implicit-check-not=store

; CHECK: call void @stop()
; CHECK-NEXT: unreachable
; CHECK: empty:
; CHECK-NEXT: br label %exit
define void @f(i1 %c, ptr %p) {
  br i1 %c, label %stops, label %empty
stops:
  call void @stop()
  br label %after
after:
  store i32 1, ptr %p
  br label %exit
orphan:
  store i32 2, ptr %p
  br label %exit
empty:
  br label %exit
exit:
  ret void
}

declare void @stop() noreturn
