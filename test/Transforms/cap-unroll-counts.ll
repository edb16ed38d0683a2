; RUN: gpucc-opt cap-unroll-counts %s | FileCheck %s

define void @f(i1 %c) {
  br label %first
first:
  br i1 %c, label %first, label %second, !llvm.loop !0
second:
  br i1 %c, label %second, label %exit, !llvm.loop !1
exit:
  ret void
}

; CHECK: !{!"llvm.loop.unroll.count", i32 1024}
; CHECK: !{!"llvm.loop.unroll.count", i32 1023}
!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 1025}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.count", i32 1023}}
