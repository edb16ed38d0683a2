; RUN: gpucc-opt hip-gather-variables --describe %s | FileCheck %s --implicit-check-not='addrspace(1) global'

@hidden = internal addrspace(1) global i32 0
@count = addrspace(1) global i32 7
@to_count = internal addrspace(1) global ptr addrspace(1) @count
; CHECK: @tile = internal addrspace(3) global
@tile = internal addrspace(3) global i32 undef

; CHECK: [[BLOCK:%.*]] = call spir_func ptr addrspace(1) @__gpucc_variables()
; CHECK-NEXT: [[COUNT:%.*]] = getelementptr inbounds i8, ptr addrspace(1) [[BLOCK]], i64 4
; CHECK-NEXT: store i32 1, ptr addrspace(1) [[COUNT]]
define spir_kernel void @k() {
  store i32 1, ptr addrspace(1) @count
  ret void
}

; The pointer starts as the offset of what it points to. Only `count` has a name for the host.
; CHECK: "blockAlign":8,"blockSize":16
; CHECK-SAME: "initial":[{"bytes":"070000000400000000000000","offset":4}]
; CHECK-SAME: "relocations":[8]
; CHECK-SAME: "variables":[{"offset":4,"size":4,"symbol":"count"}]
