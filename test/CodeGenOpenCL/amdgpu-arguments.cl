// Each rule for the arguments and results of AMDGPU device functions. The safe mode agrees with
// Clang on all but the transparent union, for which Clang's IR is not valid.

// RUN: %amdgpu-ir %s -cl-std=CL2.0 -Xclang -fexperimental-max-bitint-width=256 | FileCheck %s --check-prefixes=CHECK,SAFE
// RUN: %amdgpu-ir %s -cl-std=CL2.0 -Xclang -fexperimental-max-bitint-width=256 --abi=clang | FileCheck %s

#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable
#define ECHO(T) T echo_##T(T x) { return x; }

typedef struct {} Empty;
typedef struct { Empty a, b[3]; int none[0]; } DeeplyEmpty;
// CHECK: define {{.*}} void @echo_Empty()
// CHECK: define {{.*}} void @echo_DeeplyEmpty()
ECHO(Empty) ECHO(DeeplyEmpty)

typedef struct { float f; } One;
typedef struct { Empty e; One inner[1]; } Wrapped;
typedef struct __attribute__((aligned(8))) { float f; } Padded;
// CHECK: define {{.*}} float @echo_One(float %0)
// CHECK: define {{.*}} float @echo_Wrapped(float %0)
// CHECK: define {{.*}} [2 x i32] @echo_Padded([2 x i32] %0)
ECHO(One) ECHO(Wrapped) ECHO(Padded)

typedef struct { char c[2]; } Two;
typedef struct { char c[3]; } Three;
typedef struct { char c[5]; } Five;
// CHECK: define {{.*}} i16 @echo_Two(i16 %0)
// CHECK: define {{.*}} i32 @echo_Three(i32 %0)
// CHECK: define {{.*}} [2 x i32] @echo_Five([2 x i32] %0)
ECHO(Two) ECHO(Three) ECHO(Five)

typedef struct { int a; float b; long c; } Members;
typedef struct { int v[16]; } Sixteen;
typedef struct { int v[17]; } Seventeen;
// CHECK: define {{.*}} %struct.Members @echo_Members(i32 %0, float %1, i64 %2)
// CHECK: define {{.*}} %struct.Sixteen @echo_Sixteen([16 x i32] %0)
// CHECK: define {{.*}} void @echo_Seventeen(ptr addrspace(5) {{.*}} sret(%struct.Seventeen) align 4 %0, ptr addrspace(5) noundef byref(%struct.Seventeen) align 4 %1)
ECHO(Members) ECHO(Sixteen) ECHO(Seventeen)

// Scalars spend the budget, 16-bit lanes in pairs. Packed aggregates go on when it is spent.
// CHECK: define {{.*}} @fits(<8 x i32> noundef %0, <8 x i16> noundef %1, i32 %2, float %3, i64 %4)
// CHECK: define {{.*}} @spills(<8 x i32> noundef %0, <8 x i16> noundef %1, i8 noundef signext %2, ptr addrspace(5) noundef byref(%struct.Members) align 8 %3, [2 x i32] %4)
void fits(int8 a, short8 b, Members m) {}
void spills(int8 a, short8 b, char c, Members m, Five f) {}

typedef struct { int n; int rest[]; } Flexible;
// CHECK: define {{.*}} void @echo_Flexible(ptr addrspace(5) {{.*}} sret(%struct.Flexible) align 4 %0, ptr addrspace(5) noundef byval(%struct.Flexible) align 4 %1)
ECHO(Flexible)

typedef union __attribute__((transparent_union)) { short s; ushort u; } Transparent;
// SAFE: define {{.*}} i16 @echo_Transparent(i16 noundef signext %0)
ECHO(Transparent)

// CHECK: define {{.*}} zeroext i1 @echo_bool(i1 noundef zeroext %0)
// CHECK: define {{.*}} signext i8 @echo_char(i8 noundef signext %0)
// CHECK: define {{.*}} zeroext i16 @echo_ushort(i16 noundef zeroext %0)
ECHO(bool) ECHO(char) ECHO(ushort)

typedef _BitInt(17) Narrow;
typedef _BitInt(128) Wide;
typedef _BitInt(129) Wider;
// CHECK: define {{.*}} signext i17 @echo_Narrow(i17 noundef signext %0)
// CHECK: define {{.*}} i128 @echo_Wide(i128 noundef %0)
// CHECK: define {{.*}} void @echo_Wider(ptr addrspace(5) {{.*}} sret({{.*}} %0, ptr addrspace(5) noundef byval(
ECHO(Narrow) ECHO(Wide) ECHO(Wider)

// Variadic arguments go whole: not packed, not flattened and not by reference.
// CHECK: call void (i32, ...) @variadic(i32 noundef 1, %struct.Two %{{.*}}, %struct.Seventeen %{{.*}})
void variadic(int n, ...);
void call(Two t, Seventeen s) { variadic(1, t, s); }
