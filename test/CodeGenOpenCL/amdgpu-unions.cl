// The LLVM type of a union is that of one member, and has no room for the others' bytes that lie
// in its padding.

// RUN: %amdgpu-ir %s -cl-std=CL2.0 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: gpucc --offload-arch=gfx90a -cl-std=CL2.0 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=STORED
// RUN: gpucc --offload-arch=gfx90a -cl-std=CL2.0 -S -emit-llvm %s -o %t --abi=clang 2>&1 | %errors %s --check-prefix=WARN
// RUN: FileCheck %s --check-prefix=LOST < %t
// RUN: %run-levels -cl-std=CL2.0 %s --kernel byValue v='{.words={1,2,3,4}}' out=0 | %exact %s --check-prefix=VALUE
// RUN: %run-levels -cl-std=CL2.0 %s --kernel through in='{.words={1,2,3,4}}' out=0 | %exact %s --check-prefix=VALUE
// VALUE: out = 2

#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef union { struct { uchar tag; ulong body; } boxed; uint words[4]; } Value;

// CHECK: define {{.*}} i32 @second([4 x i32] %0)
// WARN: amdgpu-unions.cl:[[@LINE+1]]:45: warning: --abi=clang loses bytes of 'Value' when it is passed to 'second'; --abi=safe passes them all [-Wabi-lost-bytes]
__attribute__((noinline)) uint second(Value v) { return v.words[1]; }
kernel void through(global const Value *in, global uint *out) { *out = second(*in); }

// CHECK: amdgpu_kernel void @byValue(ptr addrspace(4) noundef byref(%union.Value) align 8 %0,
// STORED: @byValue(
// STORED-NEXT: [[AT:%.*]] = getelementptr inbounds i8, ptr addrspace(4) %0, i64 4
// STORED-NEXT: [[WORD:%.*]] = load i32, ptr addrspace(4) [[AT]]
// STORED-NEXT: store i32 [[WORD]], ptr addrspace(1) %1
// LOST: @byValue(
// LOST-NEXT: ret void
// WARN: :[[@LINE+1]]:27: warning: --abi=clang loses bytes of 'Value' when it is passed to 'byValue'
kernel void byValue(Value v, global uint *out) { *out = v.words[1]; }

// CHECK: define {{.*}} [4 x i32] @load(
// WARN: :[[@LINE+1]]:7: warning: --abi=clang loses bytes of 'Value' when it is returned from 'load'
Value load(Value *p) { return *p; }

// The fourth lane of a float3 is padding too.
typedef union { float3 v; float f[4]; } Lanes;
// CHECK: define {{.*}} @lanes([4 x i32] %0)
// WARN: warning: --abi=clang loses bytes of 'Lanes'
void lanes(Lanes l) {}

// A wrapper goes as an i1, which holds only the first bit.
typedef struct { bool : 1; bool b : 1; } SecondBit;
// CHECK: define {{.*}} @bit(i16 %0)
// WARN: warning: --abi=clang loses bytes of 'SecondBit'
void bit(SecondBit b) {}

// Nothing is lost here, so nothing changes.
typedef union { uint words[3]; float f; } Whole;
// CHECK: define {{.*}} @whole([3 x i32] %0)
void whole(Whole w) {}

// CHECK: call void (i32, ...) @variadic(i32 noundef 0, [4 x i32]
// WARN: warning: --abi=clang loses bytes of 'Value' when it is a variadic argument
void variadic(int n, ...);
void call(Value *p) { variadic(0, *p); }
