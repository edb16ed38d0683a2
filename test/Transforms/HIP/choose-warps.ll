; RUN: gpucc-opt hip-choose-warps %s | FileCheck %s --check-prefixes=CHECK,EMULATED --implicit-check-not=sub_group --implicit-check-not=__gpucc
; RUN: gpucc-opt hip-choose-warps --warps=hardware %s | FileCheck %s --check-prefixes=CHECK,HARDWARE --implicit-check-not=@plain --implicit-check-not=barrier --implicit-check-not=__gpucc
; RUN: gpucc-opt hip-choose-warps --warps=both %s | FileCheck %s --check-prefixes=CHECK,BOTH

target triple = "spirv64"

; CHECK: define {{.*}} @twofold(
; EMULATED: call {{.*}} @_Z7barrierj(
; HARDWARE-SAME: !intel_reqd_sub_group_size
; HARDWARE: call {{.*}} @sub_group_operation(i1 false)
; BOTH: call {{.*}} @__gpucc_has_hardware_warps()
; BOTH: call {{.*}} @sub_group_operation(i1 true)
; BOTH: call {{.*}} @_Z7barrierj(
define spir_kernel void @twofold() {
  %has = call spir_func i1 @__gpucc_has_hardware_warps()
  br i1 %has, label %hardware, label %emulated
hardware:
  %shader = call spir_func i1 @__gpucc_is_shader()
  call spir_func void @sub_group_operation(i1 %shader)
  ret void
emulated:
  call spir_func void @_Z7barrierj(i32 3)
  ret void
}

; EMULATED: define {{.*}} @plain(
define spir_kernel void @plain() {
  ret void
}

declare spir_func i1 @__gpucc_has_hardware_warps()
declare spir_func i1 @__gpucc_is_shader()
declare spir_func void @sub_group_operation(i1) convergent
declare spir_func void @_Z7barrierj(i32) convergent
