// Built-ins keep the stock convention in every mode, and a block's kernel is a real kernel.

// RUN: %ir %s -cl-std=CL2.0 --target=spirv32 --abi=fast | FileCheck %s
// RUN: gpucc %s -cl-std=CL2.0 --target=spirv32 --abi=fast -S -o - | FileCheck %s --check-prefix=SPIRV
// RUN: gpucc %s -cl-std=CL2.0 -O0 -S -o - | FileCheck %s --check-prefix=SPIRV
// RUN: gpucc %s -cl-std=CL2.0 --offload-arch=gfx90a --abi=fast -o %t

// CHECK: call spir_func void @_Z10ndrange_1Dj(ptr {{.*}} sret(%struct.ndrange_t)
// CHECK: define spir_kernel void @__k_block_invoke_kernel(
// SPIRV: OpBuildNDRange
// SPIRV: OpEnqueueKernel
kernel void k(global int *out) {
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(4), ^{ out[0] = 1; });
}
