; RUN: %fails gpucc-opt hip-check-standalone %s | %errors %s

@dynamic = external addrspace(3) global [0 x i32]
@unused = external addrspace(3) global [0 x i32]
@fixed = internal addrspace(3) global i32 undef

; CHECK: error: in 'k': assert needs the HIP runtime
; CHECK: error: in 'k': printf needs the HIP runtime
; CHECK: error: dynamic shared memory needs the HIP runtime
define spir_kernel void @k(ptr %format) {
  call ptr addrspace(1) @__gpucc_messages()
  call i32 (ptr, ...) @printf(ptr %format)
  store i32 1, ptr addrspace(3) @dynamic
  store i32 1, ptr addrspace(3) @fixed
  ret void
}

declare ptr addrspace(1) @__gpucc_messages()
declare i32 @printf(ptr, ...)
