; RUN: gpucc-opt legalize-memory-types %s | FileCheck %s

%S = type { i8, [0 x i32], i24, ptr }

; CHECK: @s = constant <{ i8, [3 x i8], [4 x i8], ptr }> <{ i8 1, [3 x i8] zeroinitializer, [4 x i8] c"\01\02\03\00", ptr @flag }>, align 8
; CHECK: @flag = global [1 x i8] c"\01"
; CHECK: @address = constant ptr getelementptr (i8, ptr @s, i64 8)
@s = constant %S { i8 1, [0 x i32] zeroinitializer, i24 197121, ptr @flag }
@flag = global i1 true
@address = constant ptr getelementptr (%S, ptr @s, i64 0, i32 3)

; CHECK: @f(ptr byval(<{ i8, [3 x i8], [4 x i8], ptr }>) %p, i64 %i)
; CHECK: alloca [2 x [32 x i8]], align 32
; CHECK: [[ROW:%.*]] = mul i64 %i, 16
; CHECK: [[AT:%.*]] = add i64 [[ROW]], 4
; CHECK: getelementptr i8, ptr %p, i64 [[AT]]
define ptr @f(ptr byval(%S) %p, i64 %i) {
  %lanes = alloca <5 x i32>, i32 2, align 32
  %q = getelementptr %S, ptr %p, i64 %i, i32 2
  ret ptr %q
}
