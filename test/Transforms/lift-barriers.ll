; RUN: gpucc-opt lift-barriers %s | FileCheck %s --implicit-check-not=@helper

target triple = "spirv64"

define internal void @helper() {
  call void @_Z7barrierj(i32 2)
  ret void
}

; CHECK-LABEL: @even(
; CHECK-NOT: switch
; CHECK: call void @_Z7barrierj(i32 2)
; CHECK-NOT: switch
define spir_kernel void @even(i64 %last) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %first = icmp eq i64 %i, 0
  br i1 %first, label %meet, label %latch
meet:
  call void @helper()
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %i, %last
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; Every way to the barrier or the exit goes through one block.
; CHECK-LABEL: @uneven(
; CHECK: [[NEXT:%.*]] = phi i32
; CHECK-NEXT: call spir_func void @_Z7barrierj(i32 1)
; CHECK-NEXT: switch i32 [[NEXT]]
define spir_kernel void @uneven() {
entry:
  %last = call i64 @_Z12get_local_idj(i32 0)
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %latch]
  %first = icmp eq i64 %i, 0
  br i1 %first, label %meet, label %latch
meet:
  call void @_Z7barrierj(i32 2)
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %i, %last
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @_Z7barrierj(i32)
declare i64 @_Z12get_local_idj(i32)
