; RUN: gpucc-opt legalize-booleans %s | FileCheck %s

; CHECK-LABEL: @selects(
; CHECK: select <4 x i1> %{{.*}}, <4 x float> %x, <4 x float> zeroinitializer
; CHECK: select i1 %c, i32 1, i32 2
; CHECK: select i1 %c, i8 3, i8 4
define void @selects(i1 %c, <4 x float> %x) {
  %v = select i1 %c, <4 x float> %x, <4 x float> zeroinitializer
  %s = select i1 %c, {i32, i8} {i32 1, i8 3}, {i32, i8} {i32 2, i8 4}
  ret void
}

; CHECK-LABEL: @numbers(
; CHECK: load i8, ptr %p
; CHECK: xor i1
; CHECK: icmp slt i32
; CHECK: sitofp i32
; CHECK: store i8
define void @numbers(ptr %p, i1 %b) {
  %a = load i1, ptr %p
  %sum = add i1 %a, %b
  %less = icmp slt i1 %sum, %b
  %f = sitofp i1 %less to float
  store i1 %less, ptr %p
  ret void
}
