; RUN: %fails gpucc-opt check-builtins %s | %errors %s

; CHECK: error: in 'wrong': built-in '__spirv_ControlBarrier' takes 3 arguments, and this call has 1
; CHECK: error: in 'wrong': unknown built-in '__spirv_Teleport'
; CHECK: error: in 'wrong': the size of a cluster has to be a constant power of two
define void @wrong() {
  call void @__spirv_ControlBarrier(i32 2)
  call void @__spirv_Teleport()
  call i32 @_Z30sub_group_clustered_reduce_addij(i32 1, i32 3)
  ret void
}

define void @right() {
  call i32 @_Z30sub_group_clustered_reduce_maxij(i32 1, i32 4)
  call void @from_another_file()
  ret void
}

declare void @__spirv_ControlBarrier(i32)
declare void @__spirv_Teleport()
declare i32 @_Z30sub_group_clustered_reduce_addij(i32, i32)
declare i32 @_Z30sub_group_clustered_reduce_maxij(i32, i32)
declare void @from_another_file()
