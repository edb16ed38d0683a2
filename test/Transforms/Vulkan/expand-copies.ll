; RUN: gpucc-opt vulkan-expand-copies %s | FileCheck %s --implicit-check-not='call void'

; CHECK-LABEL: @six_bytes(
; CHECK: load i32
; CHECK: store i32
; CHECK: load i16
; CHECK: store i16
; CHECK-NEXT: ret void
define void @six_bytes(ptr %to, ptr %from) {
  call void @llvm.memcpy(ptr align 4 %to, ptr align 4 %from, i32 6, i1 false)
  ret void
}

; CHECK-LABEL: @any_length(
; CHECK-DAG: phi i32
; CHECK-DAG: store i8 7
define void @any_length(ptr %to, i32 %n) {
  call void @llvm.memset(ptr align 4 %to, i8 7, i32 %n, i1 false)
  ret void
}

; CHECK-LABEL: @may_overlap(
; CHECK-NEXT: call void @llvm.memmove
define void @may_overlap(ptr %to, ptr %from) {
  call void @llvm.memmove(ptr %to, ptr %from, i32 8, i1 false)
  ret void
}
