; RUN: %fresh
; RUN: gpucc-opt close-module program.ll | FileCheck %s
; RUN: gpucc-opt close-module library.ll | FileCheck %s --check-prefix=LIBRARY

;--- program.ll
; CHECK: @table = internal constant
; CHECK: @shared_with_host = externally_initialized global
; CHECK: define internal void @helper
; CHECK: define spir_kernel void @k
@table = constant i32 1
@shared_with_host = externally_initialized global i32 0
define void @helper() { ret void }
define linkonce_odr spir_kernel void @k() { ret void }

;--- library.ll
; LIBRARY: define void @helper
define void @helper() { ret void }
