; RUN: %fresh
; RUN: gpucc-opt vulkan-lower-intrinsics known.ll | FileCheck %s --implicit-check-not='call {{.*}}@llvm'
; RUN: %fails gpucc-opt vulkan-lower-intrinsics unknown.ll | %errors %s --check-prefix=UNKNOWN

;--- known.ll
; CHECK-LABEL: @count(
; CHECK-COUNT-2: call i32 @vk.OpBitCount(i32
; CHECK: %r = add i64
define i64 @count(i64 %x) {
  %bits = call i64 @llvm.ctpop(i64 %x)
  %r = add i64 %bits, 1
  ret i64 %r
}

; CHECK-LABEL: @narrow(
; CHECK-COUNT-2: sext i8
; CHECK-NEXT: call i32 @vk.OpExtInst(
; CHECK-NEXT: trunc i32
define i8 @narrow(i8 %x, i8 %y) {
  %r = call i8 @llvm.smin(i8 %x, i8 %y)
  ret i8 %r
}

;--- unknown.ll
; UNKNOWN: error: in 'f': Vulkan has no equivalent of 'llvm.readcyclecounter'
define i64 @f() {
  %r = call i64 @llvm.readcyclecounter()
  ret i64 %r
}
