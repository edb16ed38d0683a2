; RUN: gpucc-opt vulkan-hide-variables --describe %s | FileCheck %s --implicit-check-not=@counter

target triple = "spirv64"

; CHECK: @table = addrspace(1) constant
@table = addrspace(1) constant i32 5
@flag = addrspace(1) global i8 0
@counter = addrspace(1) global i32 258

; CHECK: store i8 1, ptr addrspace(1) @gpucc.hidden.variables
; CHECK: store i32 %n, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @gpucc.hidden.variables, i64 4)
; CHECK: store i32 %n, ptr addrspace(1) @gpucc.hidden.messages
; CHECK: "variables":{"size":8,"initial":"000000000201"}
define spir_kernel void @k() {
  %n = load i32, ptr addrspace(1) @table
  store i8 1, ptr addrspace(1) @flag
  store i32 %n, ptr addrspace(1) @counter
  %messages = call spir_func ptr addrspace(1) @__gpucc_messages()
  store i32 %n, ptr addrspace(1) %messages
  ret void
}

declare spir_func ptr addrspace(1) @__gpucc_messages()
