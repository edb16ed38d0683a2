; RUN: gpucc-opt suspend-restrict %s | FileCheck %s --check-prefixes=CHECK,SUSPENDED
; RUN: gpucc-opt suspend-restrict,restore-restrict %s | FileCheck %s --check-prefixes=CHECK,RESTORED --implicit-check-not=gpucc-restrict

; SUSPENDED: @meets(ptr readonly "gpucc-restrict" %in, ptr "gpucc-restrict" %out)
; RESTORED: @meets(ptr noalias readonly %in, ptr %out)
define spir_kernel void @meets(ptr noalias readonly %in, ptr noalias %out) !kernel_arg_type_qual !0 {
  call void @helper(ptr %out)
  ret void
}

; CHECK: @helper(ptr %p)
define void @helper(ptr noalias %p) {
  call void @_Z7barrierj(i32 1)
  ret void
}

; CHECK: @alone(ptr noalias %out)
define spir_kernel void @alone(ptr noalias %out) {
  ret void
}

declare void @_Z7barrierj(i32)

; RESTORED: !{!"restrict const", !"volatile"}
!0 = !{!"restrict const", !"restrict volatile"}
