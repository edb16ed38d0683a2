; RUN: gpucc-opt hip-fold-global-index %s | FileCheck %s

; CHECK: [[WIDE:%.*]] = call spir_func i64 @_Z13get_global_idj(i32 1)
; CHECK-NEXT: [[INDEX:%.*]] = trunc i64 [[WIDE]] to i32
; CHECK: call void @use(i32 [[INDEX]], i32 %mixed)
define void @f() {
  %block.y = call i64 @_Z12get_group_idj(i32 1)
  %size.y = call i64 @_Z14get_local_sizej(i32 1)
  %thread.x = call i64 @_Z12get_local_idj(i32 0)
  %thread.y = call i64 @_Z12get_local_idj(i32 1)
  %block = trunc i64 %block.y to i32
  %size = trunc i64 %size.y to i32
  %x = trunc i64 %thread.x to i32
  %y = trunc i64 %thread.y to i32
  %first = mul i32 %size, %block
  %index = add i32 %y, %first
  %mixed = add i32 %x, %first
  call void @use(i32 %index, i32 %mixed)
  ret void
}

declare i64 @_Z12get_group_idj(i32)
declare i64 @_Z14get_local_sizej(i32)
declare i64 @_Z12get_local_idj(i32)
declare void @use(i32, i32)
