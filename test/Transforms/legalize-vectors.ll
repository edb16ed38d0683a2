; The values are checked in unittests/Transforms.cpp.

; RUN: gpucc-opt legalize-vectors %s | FileCheck %s

; CHECK-LABEL: @usual(
; CHECK-NEXT: add <3 x i32>
define <3 x i32> @usual(<3 x i32> %v) {
  %r = add <3 x i32> %v, %v
  ret <3 x i32> %r
}

; CHECK-LABEL: @pointers(
; CHECK-NOT: x ptr>
; CHECK-DAG: ptrtoint ptr %a to i64
; CHECK-DAG: ptrtoint ptr %b to i64
; CHECK-NOT: x ptr>
; CHECK: ret <2 x i64>
define <2 x i64> @pointers(ptr %a, ptr %b) {
  %first = insertelement <2 x ptr> poison, ptr %a, i32 0
  %both = insertelement <2 x ptr> %first, ptr %b, i32 1
  %r = ptrtoint <2 x ptr> %both to <2 x i64>
  ret <2 x i64> %r
}
