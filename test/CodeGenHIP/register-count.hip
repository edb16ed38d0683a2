// Clang's estimate skips base classes, gives each bit-field a register, and takes an array by its
// size. The fast mode counts what the back end will use.

// RUN: %amdgpu-ir %hip %s | FileCheck %s --check-prefix=SAFE
// RUN: %amdgpu-ir %hip %s --abi=fast | FileCheck %s --check-prefix=FAST

struct Base { float v[64]; };
struct Derived : Base { int n; };
struct Bytes { char v[64]; };
struct Flags { unsigned a:1,b:1,c:1,d:1,e:1,f:1,g:1,h:1,i:1,j:1,k:1,l:1,m:1,n:1,o:1,p:1; int x, y; };
struct Lanes { typedef float V __attribute__((ext_vector_type(16))); V v; };
struct Triple { int a, b, c; };

extern "C" {
// SAFE: @derived(%struct.Base %0, i32 %1)
// FAST: @derived(ptr addrspace(5) noundef byref(%struct.Derived) align 4 %0)
__device__ void derived(Derived) {}
// SAFE: @bytes([64 x i8] %0)
// FAST: @bytes([16 x i32] %0)
__device__ void bytes(Bytes) {}
// SAFE: @flags(ptr addrspace(5) noundef byref(%struct.Flags) align 4 %0)
// FAST: @flags(i16 %0, i32 %1, i32 %2)
__device__ void flags(Flags) {}
// SAFE: @wrapper(<16 x float> %0, i32 %1, i32 %2, i32 %3)
// FAST: @wrapper(<16 x float> %0, ptr addrspace(5) noundef byref(%struct.Triple) align 4 %1)
__device__ void wrapper(Lanes, Triple) {}
}
