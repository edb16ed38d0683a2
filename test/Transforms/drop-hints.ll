; RUN: gpucc-opt drop-hints %s | FileCheck %s --implicit-check-not='{{call (void|i1)}}'

; CHECK: br i1 %c, label %first, label %second{{$}}
; CHECK: br i1 %c, label %second, label %exit, !llvm.loop !0
; CHECK: !0 = distinct !{!0, !1}
; CHECK: !1 = !{!"llvm.loop.unroll.enable"}
define void @f(i1 %c, ptr %p) {
  call void @llvm.assume(i1 %c)
  call void @llvm.lifetime.start(i64 4, ptr %p)
  br label %first
first:
  %likely = call i1 @llvm.expect(i1 %c, i1 true)
  br i1 %likely, label %first, label %second, !llvm.loop !0
second:
  br i1 %c, label %second, label %exit, !llvm.loop !1
exit:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
!1 = distinct !{!1, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.count", i32 4}}
