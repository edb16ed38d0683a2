; RUN: %fresh
; RUN: gpucc-opt define-unset-values shuffle.ll | FileCheck %s --implicit-check-not=noundef --implicit-check-not=memset
; RUN: gpucc-opt define-unset-values alone.ll | FileCheck %s --check-prefix=ALONE --implicit-check-not=store

;--- shuffle.ll
; CHECK: @k(i32 noundef %lane)
; CHECK: store i32 0, ptr %first
define spir_kernel void @k(i32 noundef %lane) {
  %first = alloca i32
  %large = alloca [129 x i8]
  %mine = load i32, ptr %first, !noundef !{}
  %r = call noundef i32 @_Z17sub_group_shuffleij(i32 noundef %mine, i32 noundef %lane)
  ret void
}
declare noundef i32 @_Z17sub_group_shuffleij(i32 noundef, i32 noundef)

;--- alone.ll
; ALONE: define noundef i32 @f(i32 noundef %x)
define noundef i32 @f(i32 noundef %x) {
  %unset = alloca i32
  ret i32 %x
}
