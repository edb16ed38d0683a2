; RUN: %fresh
; RUN: gpucc-opt realign-variables room.ll | FileCheck %s
; RUN: %fails gpucc-opt realign-variables no-room.ll | %errors %s --check-prefix=NO-ROOM

;--- room.ll
; CHECK: @tile = internal addrspace(3) global [516 x i8] undef, align 128
@tile = internal addrspace(3) global i32 undef, align 512

; CHECK-DAG: [[ROOM:%.*]] = alloca [260 x i8]
; CHECK-DAG: %usual = alloca i32, align 128
; CHECK-DAG: [[SKIP:%.*]] = and i64 {{.*}}, 255
; CHECK-DAG: [[WIDE:%.*]] = getelementptr i8, ptr [[ROOM]], i64 [[SKIP]]
; CHECK-DAG: [[TILE:%.*]] = getelementptr i8, ptr addrspace(3) @tile
; CHECK: store i32 1, ptr [[WIDE]]
; CHECK: store i32 2, ptr addrspace(3) [[TILE]]
define spir_kernel void @k() {
  %wide = alloca i32, align 256
  %usual = alloca i32, align 128
  store i32 1, ptr %wide
  store i32 2, ptr addrspace(3) @tile
  ret void
}

;--- no-room.ll
; NO-ROOM: error: OpenCL does not align the global variable 'seven' to 256 bytes
@seven = internal addrspace(1) global i32 7, align 256
define i64 @f() { ret i64 ptrtoint (ptr addrspace(1) @seven to i64) }
