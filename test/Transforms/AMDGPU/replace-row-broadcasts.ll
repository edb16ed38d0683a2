; RUN: gpucc-opt amd-replace-row-broadcasts --gpu=gfx1100 %s | FileCheck %s
; RUN: gpucc-opt amd-replace-row-broadcasts --gpu=gfx90a %s | not grep readlane

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @upper_half(
; CHECK: [[LANE:%.*]] = call i32 @llvm.amdgcn.mbcnt.hi
; CHECK-DAG: [[UPPER:%.*]] = icmp uge i32 [[LANE]], 32
; CHECK-DAG: [[READ:%.*]] = call i32 @llvm.amdgcn.readlane.i32(i32 %x, i32 31)
; CHECK: [[R:%.*]] = select i1 [[UPPER]], i32 [[READ]], i32 0
; CHECK-NEXT: ret i32 [[R]]
define i32 @upper_half(i32 %old, i32 %x) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %x, i32 323, i32 15, i32 15, i1 true)
  ret i32 %r
}

; The mask is 0xffff0000ffff0000.
; CHECK-LABEL: @odd_rows(
; CHECK: readlane.i32(i32 %x, i32 15)
; CHECK: readlane.i32(i32 %x, i32 31)
; CHECK: readlane.i32(i32 %x, i32 47)
; CHECK: lshr i64 -281470681808896,
define i32 @odd_rows(i32 %old, i32 %x) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %x, i32 322, i32 10, i32 15, i1 false)
  ret i32 %r
}

; CHECK-LABEL: @within_a_row(
; CHECK-NEXT: call i32 @llvm.amdgcn.update.dpp
define i32 @within_a_row(i32 %old, i32 %x) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 %old, i32 %x, i32 273, i32 15, i32 15, i1 false)
  ret i32 %r
}
