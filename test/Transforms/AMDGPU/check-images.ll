; RUN: gpucc-opt amd-check-images --gpu=gfx1100 %s 2>&1 | FileCheck %s --check-prefix=ALL
; RUN: %fails gpucc-opt amd-check-images --gpu=gfx90a %s | %errors %s --check-prefix=PLAIN
; RUN: %fails gpucc-opt amd-check-images --gpu=gfx942 %s | %errors %s --check-prefix=NONE

; ALL: call <4 x float> @_Z11read_imagef
; PLAIN: error: in 'k': built-in 'read_imagef({{.*}} is not available for gfx90a, which has no mipmaps
; NONE: error: in 'k': built-in 'get_image_width({{.*}} is not available for gfx942, which has no images
; NONE: error: in 'k': built-in 'read_imagef({{.*}} is not available for gfx942, which has no images
define amdgpu_kernel void @k(ptr addrspace(4) %image, ptr addrspace(4) %sampler) {
  call i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(4) %image)
  call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_ff(
      ptr addrspace(4) %image, ptr addrspace(4) %sampler, <2 x float> zeroinitializer, float 1.0)
  ret void
}

define internal void @never_called(ptr addrspace(4) %image) {
  call i32 @_Z16get_image_height14ocl_image2d_ro(ptr addrspace(4) %image)
  ret void
}

declare i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(4))
declare i32 @_Z16get_image_height14ocl_image2d_ro(ptr addrspace(4))
declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_ff(ptr addrspace(4), ptr addrspace(4), <2 x float>, float)
