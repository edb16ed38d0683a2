; RUN: %fresh
; RUN: gpucc-opt build-local-tables constant.ll | FileCheck %s --implicit-check-not=@table
; RUN: %fails gpucc-opt build-local-tables variable.ll | %errors %s --check-prefix=VARIABLE

;--- constant.ll
; CHECK: @numbers = addrspace(2) constant
@tile = addrspace(3) global i32 undef
@table = addrspace(2) constant [2 x ptr addrspace(3)] [ptr addrspace(3) @tile, ptr addrspace(3) null]
@numbers = addrspace(2) constant [2 x i32] [i32 1, i32 2]

; CHECK: [[COPY:%.*]] = alloca [2 x ptr addrspace(3)]
; CHECK: store ptr addrspace(3) @tile
; CHECK: store ptr addrspace(3) null
; CHECK: [[AT:%.*]] = getelementptr ptr addrspace(3), ptr [[COPY]], i32 %i
; CHECK: load ptr addrspace(3), ptr [[AT]]
define ptr addrspace(3) @f(i32 %i) {
  %at = getelementptr ptr addrspace(3), ptr addrspace(2) @table, i32 %i
  %p = load ptr addrspace(3), ptr addrspace(2) %at
  ret ptr addrspace(3) %p
}

;--- variable.ll
; VARIABLE: error: the initial value of 'cursor' holds an address in local memory
@tile = addrspace(3) global i32 undef
@cursor = addrspace(1) global ptr addrspace(3) @tile
