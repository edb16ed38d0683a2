// What SPIRV-Cross needs in order to write GLSL that compiles.

// RUN: %vk %s -o - | spirv-dis | FileCheck %s --implicit-check-not='"sampler"'
// CHECK: %gl_WorkGroupSize = OpSpecConstantComposite
// CHECK: [[SIZE:%[0-9]+]] = OpSpecConstantOp %uint CompositeExtract %gl_WorkGroupSize 1
// CHECK: OpStore {{%[0-9]+}} [[SIZE]]

kernel void size(global uint *out) { *out = get_local_size(1); }

kernel void pixel(global float4 *out, read_only image2d_t image, sampler_t sampler) {
  *out = read_imagef(image, sampler, (float2)0);
}

// CHECK-NOT: OpAccessChain {{.*}} %room{{.*}} %uint_
// RUN: %vk-run %s -w --kernel=sixth --global 6 --local 6 out=7 room=local:6 | grep -x 'out = 7'
kernel void sixth(global int *out, local int *room) {
  room[get_local_id(0)] = *out;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = room[5];
}

kernel void lane(global float *out, local float2 *room) {
  room[get_local_id(0)].x = *out;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = room[1].y;
}

// RUN: %vk %s -w -o - | spirv-dis | not grep 'OpAccessChain .* %three.* %uint_7'
kernel void beyond(global int *out) {
  local int three[3];
  three[get_local_id(0)] = *out;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = three[1] + (out[1] ? three[7] : 0);
}
