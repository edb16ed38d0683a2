; RUN: gpucc-opt hip-link-printf %s | FileCheck %s --implicit-check-not='call {{.*}}@printf'

target triple = "spirv64"

; Each lane is a word, and the result is 0 or -1.
; CHECK-LABEL: define {{.*}} @show(
; CHECK: %[[COUNT:.*]] = call spir_func i32 @__gpucc_printf({{.*}}, i32 2, i32 0)
; CHECK-NEXT: %[[STATUS:.*]] = ashr i32 %[[COUNT]], 31
; CHECK-NEXT: ret i32 %[[STATUS]]
; CHECK: define internal {{.*}} @__gpucc_printf(
; CHECK: call {{.*}} @__gpucc_messages()
define spir_func i32 @show(ptr addrspace(2) %format, <2 x i32> %pair) {
  %status = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %format, <2 x i32> %pair)
  ret i32 %status
}

declare spir_func i32 @printf(ptr addrspace(2), ...)
