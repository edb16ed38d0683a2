; RUN: gpucc-opt hip-link-library %s | FileCheck %s
; RUN: grep -v '^!' %s | gpucc-opt hip-link-library | FileCheck %s --check-prefix=STANDALONE

target triple = "spirv64"

; A float is printed without doubles.
; CHECK-LABEL: @f(
; CHECK-NOT: double
; CHECK: @__gpucc_promote(
; CHECK: @__gpucc_printf(ptr addrspace(4) %format, ptr addrspace(4) {{.*}}, i32 1, i32 0)
; CHECK-NEXT: @__gpucc_trap()
; CHECK-DAG: define {{.*}} @__gpucc_printf(
; CHECK-DAG: declare {{.*}} @__gpucc_messages(

; STANDALONE: @printf(ptr addrspace(4) %format, double %promoted)
; STANDALONE-NEXT: @llvm.trap()
define void @f(ptr addrspace(4) %format, float %x) {
  %promoted = fpext float %x to double
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %format, double %promoted)
  call void @llvm.trap()
  ret void
}

declare i32 @printf(ptr addrspace(4), ...)

; The module is for the HIP runtime.
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"gpucc.hip", i32 1}
