// The groups that every device has: their instructions, and their values.

// RUN: gpucc -cl-std=CL3.0 -S %s -o - | FileCheck %s
// DEFINE: %{run} = gpucc run -cl-std=CL3.0 %s --kernel

// CHECK-LABEL: %extended = OpFunction
// CHECK: OpExtInst {{.*}} sqrt
// CHECK: OpExtInst {{.*}} s_max
// CHECK: OpExtInst {{.*}} u_max
// CHECK: OpExtInst {{.*}} select
// RUN: %{run} extended --global 1 f=9 n=-1,-1,0 | %exact %s --check-prefix=EXTENDED
// EXTENDED: f = 3
// EXTENDED: n = 2 -1 7
kernel void extended(global float *f, global int *n) {
  *f = sqrt(*f);
  n[0] = max(n[0], 2);
  n[1] = max((uint)n[1], 2u);
  n[2] = select(7, 8, n[2]);
}

// A vector's true is -1, and a scalar's is 1.
// CHECK-LABEL: %relational = OpFunction
// CHECK: OpIsNan
// CHECK: OpFOrdLessThan
// CHECK: OpAny
// RUN: %{run} relational --global 1 f=nan,1 n=zeros:2 | grep -x 'n = -1 0 1 1'
kernel void relational(float2 f, global int2 *n) {
  n[0] = isnan(f);
  n[1] = (int2)(isless(f.y, 2.0f), any(n[0]));
}

// CHECK-LABEL: %barriers = OpFunction
// CHECK: OpLoad {{.*}} %__spirv_BuiltInLocalInvocationId
// CHECK: OpControlBarrier
// CHECK: OpMemoryBarrier
// RUN: %{run} barriers --global 4 --local 2 n=1,2,3,4 | grep -x 'n = 2 1 4 3'
kernel void barriers(global int *n) {
  local int shared[2];
  shared[get_local_id(0)] = n[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  n[get_global_id(0)] = shared[get_local_size(0) - 1 - get_local_id(0)];
  mem_fence(CLK_GLOBAL_MEM_FENCE);
}

// The order is not a constant here, for which the translator makes a helper of its own.
// CHECK-LABEL: %atomics = OpFunction
// CHECK: OpAtomicIAdd
// CHECK: OpAtomicSMin
// CHECK: OpAtomicFlagTestAndSet
// RUN: %{run} atomics --global 8 n=0,0,0,0 order=0 | grep -x 'n = 8 -7 1 1'
kernel void atomics(global int *n, int order) {
  atomic_fetch_add_explicit((global atomic_int *)n, 1, order);
  atomic_min(n + 1, -(int)get_global_id(0));
  if (!atomic_flag_test_and_set((global atomic_flag *)n + 2))
    atomic_inc(n + 3);
}

// CHECK-LABEL: %conversions = OpFunction
// CHECK: OpConvertFToU
// CHECK: OpConvertFToS
// CHECK: OpSatConvertSToU
// CHECK: OpDot
// RUN: %{run} conversions --global 1 f=300.5,-1.5 n=0,0,-5,0 | grep -x 'n = 255 -2 0 90302'
kernel void conversions(float2 f, global int *n) {
  n[0] = convert_uchar_sat(f.x);
  n[1] = convert_int_rtn(f.y);
  n[2] = convert_ushort_sat(n[2]);
  n[3] = dot(f, f);
}

// CHECK-LABEL: %loads = OpFunction
// CHECK: OpExtInst {{.*}} vloadn
// CHECK: OpExtInst {{.*}} vstore_halfn_r
// RUN: %{run} loads --global 1 f=0,0,0,1,2,2049 h=zeros:3 | grep -x 'h = 1 2 2050'
kernel void loads(global const float *f, global half *h) { vstore_half3_rtp(vload3(1, f), 0, h); }

// CHECK-LABEL: %copies = OpFunction
// CHECK: OpGroupAsyncCopy
// CHECK: OpGroupWaitEvents
// RUN: %{run} copies --global 2 --local 2 n=1,2,3,4 t=local:2 | grep -x 'n = 1 3 3 4'
kernel void copies(global int *n, local int *t) {
  event_t done = async_work_group_strided_copy(t, n, 2, 2, 0);
  wait_group_events(1, &done);
  n[get_local_id(0)] = t[get_local_id(0)];
}

// CHECK-LABEL: %images = OpFunction
// CHECK: OpImageSampleExplicitLod
// CHECK: OpImageRead
// CHECK: OpImageQuerySizeLod
// CHECK: OpImageWrite
// RUN: %{run} images --global 1 in=image:2x1:r:10,20 out=image:1x1 | grep -x 'out = 15 20 2 0'
kernel void images(read_only image2d_t in, write_only image2d_t out) {
  const sampler_t linear = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE;
  float4 pixel = {read_imagef(in, linear, (float2)(1, 0.5f)).x, read_imagef(in, (int2)(1, 0)).x, get_image_width(in), 0};
  write_imagef(out, (int2)0, pixel);
}

// CHECK-LABEL: %direct = OpFunction
// CHECK: OpBitCount
// CHECK: OpExtInst {{.*}} s_abs
// RUN: %{run} direct --global 1 n=-255 --spec 1=100 | grep -x 'n = 380'
#define SPIRV __attribute__((overloadable))
SPIRV int __spirv_BitCount(int);
SPIRV int __spirv_ocl_s_abs(int);
SPIRV int __spirv_SpecConstant(int, int);
kernel void direct(global int *n) { *n = __spirv_BitCount(*n) + __spirv_ocl_s_abs(*n) + __spirv_SpecConstant(1, 0); }
