// The extension where the source asks for it and the target allows it, and otherwise a loop.

// RUN: gpucc -cl-std=CL3.0 -S %s -o - | FileCheck %s --check-prefix=NATIVE
// RUN: gpucc -cl-std=CL3.0 -S %s -o - --spirv-ext=-all | FileCheck %s --check-prefix=LOOP --implicit-check-not=OpExtension
// RUN: gpucc run -cl-std=CL3.0 %s --global 64 f=0,0,0 | %exact %s
// RUN: gpucc run -cl-std=CL3.0 %s --global 64 f=0,0,0 --spirv-ext=-all | %exact %s

// NATIVE: OpAtomicFAddEXT
// NATIVE: OpAtomicFMaxEXT
// LOOP-COUNT-3: OpAtomicCompareExchange
// CHECK: f = 32 63 -64
kernel void k(global atomic_float *f) {
  atomic_fetch_add(f, 0.5f);
  atomic_fetch_max_explicit(f + 1, (float)get_global_id(0), memory_order_relaxed, memory_scope_device);
  atomic_fetch_sub(f + 2, 1.0f);
}
