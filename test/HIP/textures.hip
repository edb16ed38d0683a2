// Textures and surfaces: each kind of resource, of address mode and of filter.

// RUN: %passes-at -O0 -O2
// RUN: %for-amd

#include "Inputs/check.h"
#include <numeric>

static hipTextureObject_t textureOf(hipResourceDesc resource, hipTextureAddressMode mode = hipAddressModeClamp,
                                    bool normalized = false, hipTextureFilterMode filter = hipFilterModePoint,
                                    hipTextureReadMode read = hipReadModeElementType) {
  hipTextureDesc how = {{mode, mode, mode}, filter, read};
  how.normalizedCoords = normalized;
  hipTextureObject_t made = nullptr;
  OK(hipCreateTextureObject(&made, &resource, &how, nullptr));
  return made;
}

template <class T> static hipResourceDesc arrayOf(const T *texels, hipExtent size) {
  hipResourceDesc resource = {hipResourceTypeArray};
  hipChannelFormatDesc format = hipCreateChannelDesc<T>();
  OK(hipMalloc3DArray(&resource.res.array.array, &format, size, hipArraySurfaceLoadStore));
  hipMemcpy3DParms copy = {};
  copy.extent = {size.width, max(size.height, 1), max(size.depth, 1)};
  copy.srcPtr = {const_cast<T *>(texels), size.width * sizeof(T), size.width, copy.extent.height};
  copy.dstArray = resource.res.array.array;
  copy.kind = hipMemcpyHostToDevice;
  OK(hipMemcpy3D(&copy));
  return resource;
}

/// Over 0, 1, 2 and 3.
struct Modes {
  hipTextureObject_t clamp, border, wrap, mirror, smooth, smoothWrap;
};

__global__ void modes(Modes m) {
  HOLDS(tex1D<float>(m.clamp, 2.9f) == 2 && tex1D<float>(m.clamp, 1e30f) == 3 && tex1D<float>(m.clamp, -5) == 0);
  HOLDS(tex1D<float>(m.border, 3.5f) == 3 && tex1D<float>(m.border, 4) == 0);
  HOLDS(tex1D<float>(m.wrap, 1.3f) == 1 && tex1D<float>(m.wrap, -0.1f) == 3);
  HOLDS(tex1D<float>(m.mirror, 1.3f) == 2 && tex1D<float>(m.mirror, -0.3f) == 1);
  HOLDS(tex1D<float>(m.smooth, 1.75f) == 1.25f && tex1D<float>(m.smooth, 9) == 3);
  HOLDS(tex1D<float>(m.smoothWrap, 0) == 1.5f);
}

__global__ void shapes(hipTextureObject_t plane, hipTextureObject_t box, hipTextureObject_t pitched) {
  HOLDS(tex2D<float>(plane, 1, 1) == 2.5f && tex2D<float>(plane, 3.5f, 2.5f) == 11);
  HOLDS(tex3D<float>(box, 1, 1, 1) == 8.5f && tex3D<float>(box, 0.5f, 1.5f, 1.5f) == 16);
  short2 pair;
  tex2D(&pair, pitched, 1, 1);
  HOLDS(pair == make_short2(-7, 8));
}

__global__ void formats(const hipTextureObject_t *t) {
  HOLDS(tex1Dfetch<uchar4>(t[0], 1) == make_uchar4(0, 51, 255, 128));
  HOLDS(tex1Dfetch<uchar4>(t[0], 2).z == 0 && tex1Dfetch<uchar4>(t[0], -1).z == 0);
  float4 unit = tex1Dfetch<float4>(t[1], 1), signedUnit = tex1Dfetch<float4>(t[2], 1);
  HOLDS(unit.x == 0 && fabsf(unit.y - 0.2f) < 1e-6f && fabsf(unit.z - 1) < 1e-6f && signedUnit.w == -1);
  HOLDS(tex1Dfetch<float>(t[3], 0) == 1.5f);
}

__global__ void negate(hipSurfaceObject_t plane, hipSurfaceObject_t box) {
  int x = 4 * threadIdx.x, y = threadIdx.y;
  float old;
  surf2Dread(&old, plane, x, y);
  surf2Dwrite(-old - surf3Dread<float>(box, x, y, 1), plane, x, y);
}

int main() {
  float ramp[24];
  std::iota(ramp, ramp + 24, 0);
  hipResourceDesc line = arrayOf(ramp, {4}), plane = arrayOf(ramp, {4, 3}), box = arrayOf(ramp, {4, 3, 2});
  modes<<<1, 1>>>({textureOf(line), textureOf(line, hipAddressModeBorder), textureOf(line, hipAddressModeWrap, true),
                   textureOf(line, hipAddressModeMirror, true),
                   textureOf(line, hipAddressModeClamp, false, hipFilterModeLinear),
                   textureOf(line, hipAddressModeWrap, true, hipFilterModeLinear)});

  hipResourceDesc rows = {hipResourceTypePitch2D};
  short2 *pairs = allocate<short2>(128);
  pairs[65] = {-7, 8};
  rows.res.pitch2D = {pairs, hipCreateChannelDesc<short2>(), 2, 2, 256};
  shapes<<<1, 1>>>(textureOf(plane, hipAddressModeClamp, false, hipFilterModeLinear),
                   textureOf(box, hipAddressModeClamp, false, hipFilterModeLinear), textureOf(rows));

  hipResourceDesc bytes = {hipResourceTypeLinear};
  uchar4 *texels = allocate<uchar4>(3);
  texels[0] = {0, 0x3e, 0, 0};
  texels[1] = texels[2] = {0, 51, 255, 128};
  bytes.res.linear = {texels, hipCreateChannelDesc<uchar4>(), 8};
  auto *all = allocate<hipTextureObject_t>(4);
  all[0] = textureOf(bytes);
  all[1] = textureOf(bytes, hipAddressModeClamp, false, hipFilterModePoint, hipReadModeNormalizedFloat);
  bytes.res.linear.desc.f = hipChannelFormatKindSigned;
  all[2] = textureOf(bytes, hipAddressModeClamp, false, hipFilterModePoint, hipReadModeNormalizedFloat);
  bytes.res.linear.desc = hipCreateChannelDescHalf();
  all[3] = textureOf(bytes);
  formats<<<1, 1>>>(all);

  hipSurfaceObject_t flat, deep;
  OK(hipCreateSurfaceObject(&flat, &plane));
  OK(hipCreateSurfaceObject(&deep, &box));
  // The last column and row are outside.
  negate<<<1, dim3(5, 4)>>>(flat, deep);
  float corner[2][2];
  OK(hipMemcpy2DFromArray(corner, 8, plane.res.array.array, 8, 1, 8, 2, hipMemcpyDeviceToHost));
  EXPECT(corner[0][0] == -24 && corner[1][1] == -34);
  waitForKernels();

  EXPECT(hipMemcpy2DToArray(plane.res.array.array, 0, 2, ramp, 16, 16, 2, hipMemcpyDefault) == hipErrorInvalidValue);
  OK(hipDestroyTextureObject(all[0]));
  EXPECT(hipDestroyTextureObject(all[0]) == hipErrorInvalidValue);
  OK(hipDestroySurfaceObject(flat));
  OK(hipFreeArray(plane.res.array.array));
  EXPECT(hipCreateSurfaceObject(&flat, &plane) == hipErrorInvalidHandle && hipGetLastError());
  return verdict();
}
