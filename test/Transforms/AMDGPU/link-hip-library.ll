; RUN: gpucc-opt amd-link-hip-library %s | FileCheck %s --implicit-check-not=@__syncthreads_count

target triple = "amdgcn-amd-amdhsa"

; CHECK-DAG: define internal {{.*}} @__syncthreads()
; CHECK-DAG: call void @llvm.amdgcn.s.barrier()
; CHECK-DAG: declare void @from_another_file()
; CHECK-DAG: "target-cpu"="gfx90a"
define amdgpu_kernel void @k() {
  call void @__syncthreads()
  call void @from_another_file()
  ret void
}

declare void @__syncthreads()
declare void @from_another_file()
