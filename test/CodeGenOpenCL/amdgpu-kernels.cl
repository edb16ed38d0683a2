// RUN: %amdgpu-ir %s -cl-std=CL2.0 | FileCheck %s --check-prefixes=CHECK,SAFE
// RUN: %amdgpu-ir %s -cl-std=CL2.0 --abi=fast | FileCheck %s --check-prefixes=CHECK,SAFE
// RUN: %amdgpu-ir %s -cl-std=CL2.0 --abi=clang | FileCheck %s --check-prefixes=CHECK,CLANG

// No mode moves an argument from where stock Clang puts it.
// DEFINE: %{layout} = llvm-readelf --notes %t | grep -A1 '\.offset' | grep -v '^--' | head -n 22
// RUN: clang-19 -target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -cl-std=CL2.0 -c %s -o %t && %{layout} > %t.clang
// RUN: gpucc --offload-arch=gfx90a -cl-std=CL2.0 %s -o %t && %{layout} | diff - %t.clang

typedef struct { float f; } One;
typedef struct { int a; float b; } Pair;
typedef struct __attribute__((aligned(32))) { int a, b; } Aligned;

// CHECK: amdgpu_kernel void @scalars(i8 noundef %0, float %1, <3 x float> noundef %2, ptr addrspace(3) noundef align 4 %3)
kernel void scalars(char c, One o, float3 v, local int *p) {}

// SAFE: amdgpu_kernel void @records(i8 noundef %0, ptr addrspace(4) noundef byref(%struct.Pair) align 4 %1, i8 noundef %2, ptr addrspace(4) noundef byref(%struct.Aligned) align 4 %3)
// CLANG: amdgpu_kernel void @records(i8 noundef %0, %struct.Pair %1, i8 noundef %2, %struct.Aligned %3)
kernel void records(char c, Pair p, char d, Aligned a) {}
