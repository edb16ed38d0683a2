; RUN: gpucc-opt copy-struct-arguments %s | FileCheck %s

; CHECK-LABEL: @writes(
; CHECK-NEXT: [[COPY:%.*]] = alloca { i32, i32 }
; CHECK-NEXT: @llvm.memcpy{{.*}}(ptr align 4 [[COPY]], ptr align 4 %s, i64 8,
; CHECK-NEXT: store i32 1, ptr [[COPY]]
define spir_kernel void @writes(ptr byval({i32, i32}) align 4 %s) {
  store i32 1, ptr %s
  ret void
}

; CHECK-LABEL: @reads(
; CHECK-NEXT: load i32, ptr %s
define spir_kernel void @reads(ptr byval({i32, i32}) %s) {
  %x = load i32, ptr %s
  ret void
}

; CHECK-LABEL: @no_kernel(
; CHECK-NEXT: store i32 1, ptr %s
define void @no_kernel(ptr byval({i32, i32}) %s) {
  store i32 1, ptr %s
  ret void
}
