; RUN: gpucc-opt amd-remove-dead-functions %s | FileCheck %s --implicit-check-not=@dead

; CHECK: define amdgpu_kernel void @k(
; CHECK: define internal void @called(
; CHECK: define void @exported(
define amdgpu_kernel void @k() {
  call void @called()
  ret void
orphan:
  call void @dead()
  ret void
}

define internal void @called() { ret void }
define internal void @dead() { ret void }
define void @exported() { ret void }
