; RUN: gpucc-opt hint-vector-type %s | FileCheck %s

; CHECK: @compares() !vec_type_hint !0 {
define spir_kernel void @compares() {
  %own = alloca i32
  call i1 @is_null(ptr %own)
  ret void
}

define i1 @is_null(ptr %p) {
  %r = icmp eq ptr %p, null
  ret i1 %r
}

; CHECK: @stores() {
define spir_kernel void @stores() {
  %own = alloca i32
  store i32 1, ptr %own
  ret void
}

; CHECK: @in_sub_groups() {
define spir_kernel void @in_sub_groups() !vec_type_hint !0 {
  call i32 @_Z16get_sub_group_idv()
  ret void
}

declare i32 @_Z16get_sub_group_idv()

!0 = !{<4 x float> undef, i32 0}

; CHECK: !0 = !{<4 x float> undef, i32 0}
