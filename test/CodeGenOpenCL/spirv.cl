// RUN: %ir %s -cl-std=CL2.0 | FileCheck %s --check-prefixes=CHECK,MEMORY
// RUN: %ir %s -cl-std=CL2.0 --target=spirv32 --abi=clang | FileCheck %s --check-prefixes=CHECK,MEMORY
// RUN: %ir %s -cl-std=CL2.0 --abi=fast | FileCheck %s --check-prefixes=CHECK,FAST

#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
#define ECHO(T) T echo_##T(T x) { return x; }

// CHECK: spir_func signext i8 @echo_char(i8 noundef signext %0)
// CHECK: spir_func <3 x float> @echo_float3(<3 x float> noundef %0)
ECHO(char) ECHO(float3)

typedef struct {} Empty;
// MEMORY: spir_func void @echo_Empty(ptr {{.*}} sret(%struct.Empty) align 1 %0, ptr noundef byval(%struct.Empty) align 1 %1)
// FAST: spir_func void @echo_Empty()
ECHO(Empty)

typedef struct { int a; float b; } Pair;
// MEMORY: spir_func void @echo_Pair(ptr {{.*}} sret(%struct.Pair) align 4 %0, ptr noundef byval(%struct.Pair) align 4 %1)
// FAST: spir_func %struct.Pair @echo_Pair(i32 %0, float %1)
ECHO(Pair)

typedef union { struct { uchar tag; ulong body; } boxed; uint words[4]; } Value;
typedef struct __attribute__((packed)) { uint bits : 24; char c; } Odd;
// FAST: spir_func [4 x i32] @echo_Value([4 x i32] %0)
// FAST: spir_func {{\[1 x i32\]|%struct.Odd}} @echo_Odd(
ECHO(Value) ECHO(Odd)

typedef struct { int v[17]; } Large;
typedef struct { int n; int rest[]; } Flexible;
// CHECK: spir_func void @echo_Large(ptr {{.*}} sret(%struct.Large) align 4 %0, ptr noundef byval(%struct.Large) align 4 %1)
// CHECK: spir_func void @echo_Flexible(ptr {{.*}} sret(%struct.Flexible) align 4 %0, ptr noundef byval(%struct.Flexible) align 4 %1)
ECHO(Large) ECHO(Flexible)

// The host's view is the same in every mode.
// CHECK: spir_kernel void @k(i8 noundef signext %0, ptr noundef byval(%struct.Pair) align 4 %1)
kernel void k(char c, Pair p) {}
