; RUN: gpucc-opt simplify-globals %s | FileCheck %s --implicit-check-not=@unused --implicit-check-not=@other

@unused = internal global i32 0
@llvm.compiler.used = appending global [1 x ptr] [ptr @unused]
@other = alias void (), ptr @inline

; CHECK: define internal void @inline()
define linkonce_odr void @inline() { ret void }

; CHECK: define void @caller()
; CHECK-NEXT: call void @inline()
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @caller() {
  call void @other()
  ret void
dead:
  ret void
}

; CHECK: !opencl.ocl.version = !{!0}
; CHECK: !0 = !{i32 2, i32 0}
!opencl.ocl.version = !{!0, !1}
!0 = !{i32 1, i32 2}
!1 = !{i32 2, i32 0}
