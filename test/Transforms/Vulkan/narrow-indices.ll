; RUN: gpucc-opt vulkan-narrow-indices %s | FileCheck %s

; CHECK-LABEL: @low_half(
; CHECK: [[SUM:%.*]] = add i32 %id, 5
; CHECK: store i64 %sum
; CHECK: ret i32 [[SUM]]
define i32 @low_half(i32 %id, ptr %other_use) {
  %wide = zext i32 %id to i64
  %sum = add i64 %wide, 5
  store i64 %sum, ptr %other_use
  %r = trunc i64 %sum to i32
  ret i32 %r
}

; CHECK-LABEL: @mixed(
; CHECK-DAG: [[BELOW:%.*]] = icmp ult i32 %id, %n
; CHECK-DAG: [[NEGATIVE:%.*]] = icmp slt i32 %n, 0
; CHECK: [[R:%.*]] = select i1 [[NEGATIVE]], i1 true, i1 [[BELOW]]
; CHECK: ret i1 [[R]]
define i1 @mixed(i32 %id, i32 %n) {
  %x = zext i32 %id to i64
  %y = sext i32 %n to i64
  %r = icmp ult i64 %x, %y
  ret i1 %r
}

; CHECK-LABEL: @high_bits_count(
; CHECK-NOT: lshr i32
; CHECK: trunc i64 %shifted to i32
; CHECK-NOT: lshr i32
define i32 @high_bits_count(i64 %x) {
  %shifted = lshr i64 %x, 1
  %r = trunc i64 %shifted to i32
  ret i32 %r
}

; CHECK-LABEL: @divided(
; CHECK-NOT: div i64
; CHECK: udiv i32
; CHECK: udiv i64 %n,
define i64 @divided(i32 %id, i64 %n) {
  %word = zext i32 %id to i64
  %narrow = udiv i64 %word, %n
  %wide = udiv i64 %n, %narrow
  ret i64 %wide
}
