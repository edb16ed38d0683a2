; RUN: gpucc-opt amd-link-device-libraries --gpu=gfx1100 %s | FileCheck %s --implicit-check-not=@__ocml_cos_f32

target triple = "amdgcn-amd-amdhsa"

; CHECK-DAG: @__oclc_ISA_version = internal {{.*}} i32 11000
; CHECK-DAG: define internal {{.*}} @__ocml_sin_f32(
; CHECK-DAG: declare float @from_another_file(
; CHECK-DAG: "target-cpu"="gfx1100"
define float @f(float %x) {
  %sine = call float @__ocml_sin_f32(float %x)
  %r = call float @from_another_file(float %sine)
  ret float %r
}

declare float @__ocml_sin_f32(float)
declare float @from_another_file(float)
