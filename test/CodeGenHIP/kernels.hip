// RUN: %amdgpu-ir %hip %s | FileCheck %s --check-prefix=AMDGPU
// RUN: %ir %hip %s | FileCheck %s --check-prefix=SPIRV
// RUN: %ir %hip %s --target=spirv32 | FileCheck %s --check-prefix=SPIRV

struct Wrapper { int *p; };
struct Pair { int a; float *b; };
struct Owner { int n, m; __device__ ~Owner() {} };

// AMDGPU: amdgpu_kernel void @pointers(ptr addrspace(1) noundef %0, ptr addrspace(1) %1)
// SPIRV: spir_kernel void @pointers(ptr addrspace(1) noundef %0, ptr noundef byval(%struct.Wrapper)
extern "C" __global__ void pointers(int *p, Wrapper w) {}

// AMDGPU: amdgpu_kernel void @records(ptr addrspace(4) noundef byref(%struct.Pair) align 8 %0, ptr addrspace(4) noundef byref(%struct.Owner) align 4 %1)
// SPIRV: spir_kernel void @records(ptr noundef byval(%struct.Pair) {{.*}} %0, ptr noundef byval(%struct.Owner) align 4 %1)
extern "C" __global__ void records(Pair p, Owner o) {}
