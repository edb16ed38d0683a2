// RUN: gpucc -S -emit-llvm --target-env=vulkan1.3 %s -o - \
// RUN:   | gpucc-opt vulkan-assign-bindings,vulkan-check-limits --target-env=vulkan1.3 \
// RUN:     --shader-flag=--pod-args=push-constants 2>&1 | %errors %s

kernel void fits(int16 a, int16 b) {}

// CHECK: warning: kernel 'too_large' has 132 bytes of push constants, and Vulkan guarantees only 128
kernel void too_large(int16 a, int16 b, int c) {}
