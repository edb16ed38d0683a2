// A warp's sum beside a sub-group's, in OpenCL C that the driver compiles.

#include "opencl_peer.h"

__global__ void warpSum(const float *X, float *Y, int) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  Y[I] = __reduce_add_sync(~0ULL, int(X[I]));
}

static const char Source[] = R"(
__attribute__((intel_reqd_sub_group_size(32)))
kernel void warpSum(global const float *X, global float *Y, int N) {
  int I = get_global_id(0);
  Y[I] = sub_group_reduce_add((int)X[I]);
})";

int main() {
  HIP Ours;
  OpenCL Peer(Source, "-cl-std=CL3.0");
  const Case Sum[] = {{"warp: __reduce_add_sync", "warpSum", warpSum, Elements, Elements / Group, Group}};
  compare(Ours, Peer, Sum);
}
