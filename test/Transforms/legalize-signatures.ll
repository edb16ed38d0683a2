; RUN: gpucc-opt legalize-signatures %s | FileCheck %s

; CHECK: declare <2 x i64> @odd(i32, <4 x i64>, i1)
declare signext i65 @odd(i17 signext, <5 x i32>, i1)

; CHECK: define spir_kernel void @k(i8 %0)
; CHECK: [[FLAG:%.*]] = trunc i8 %0 to i1
; CHECK: call <2 x i64> @odd(i32 131071, <4 x i64> {{.*}}, i1 [[FLAG]])
define spir_kernel void @k(i1 zeroext %flag) {
  %r = call signext i65 @odd(i17 signext -1, <5 x i32> zeroinitializer, i1 %flag)
  ret void
}
