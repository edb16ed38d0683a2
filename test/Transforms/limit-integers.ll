; RUN: %fresh
; RUN: gpucc-opt limit-integers --target-env=opencl1.2embedded inside.ll | FileCheck %s --check-prefix=LIMITED
; RUN: gpucc-opt limit-integers --target-env=opencl1.2 inside.ll | FileCheck %s
; RUN: gpucc-opt limit-integers --target-env=opencl1.2embedded argument.ll | FileCheck %s

; LIMITED: target datalayout = "e-p:32:32-n8:16:32"
; CHECK: target datalayout = "e-p:32:32"

;--- inside.ll
target datalayout = "e-p:32:32"
define spir_kernel void @k(i32 %x) {
  %wide = zext i32 %x to i64
  ret void
}

;--- argument.ll
target datalayout = "e-p:32:32"
define spir_kernel void @k(i64 %x) { ret void }
