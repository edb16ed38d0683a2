// The host API for typed pointers, variables and kernels.

#ifndef GPUCC_HIP_DETAIL_OVERLOADS_H
#define GPUCC_HIP_DETAIL_OVERLOADS_H

// A program may include the API from inside a block of C linkage.
extern "C++" {

template <class _T> hipError_t hipMalloc(_T **__p, size_t __bytes) {
  return hipMalloc((void **)__p, __bytes);
}
template <class _T>
hipError_t hipMallocAsync(_T **__p, size_t __bytes, hipStream_t __stream) {
  return hipMallocAsync((void **)__p, __bytes, __stream);
}
template <class _T>
hipError_t hipMallocManaged(_T **__p, size_t __bytes,
                            unsigned __flags = hipMemAttachGlobal) {
  return hipMallocManaged((void **)__p, __bytes, __flags);
}
template <class _T>
hipError_t hipMallocPitch(_T **__p, size_t *__pitch, size_t __rowBytes,
                          size_t __rows) {
  return hipMallocPitch((void **)__p, __pitch, __rowBytes, __rows);
}
template <class _T>
hipError_t hipHostMalloc(_T **__p, size_t __bytes, unsigned __flags = 0) {
  return hipHostMalloc((void **)__p, __bytes, __flags);
}
template <class _T>
hipError_t hipHostAlloc(_T **__p, size_t __bytes, unsigned __flags = 0) {
  return hipHostAlloc((void **)__p, __bytes, __flags);
}
template <class _T> hipError_t hipMallocHost(_T **__p, size_t __bytes) {
  return hipMallocHost((void **)__p, __bytes);
}
template <class _T>
hipError_t hipHostGetDevicePointer(_T **__p, void *__host, unsigned __flags) {
  return hipHostGetDevicePointer((void **)__p, __host, __flags);
}

inline hipError_t hipEventCreate(hipEvent_t *__event, unsigned __flags) {
  return hipEventCreateWithFlags(__event, __flags);
}

template <class _T>
hipError_t hipGetSymbolAddress(void **__p, const _T &__symbol) {
  return hipGetSymbolAddress(__p, (const void *)&__symbol);
}
template <class _T>
hipError_t hipGetSymbolSize(size_t *__bytes, const _T &__symbol) {
  return hipGetSymbolSize(__bytes, (const void *)&__symbol);
}
template <class _T>
hipError_t hipMemcpyToSymbol(const _T &__symbol, const void *__src,
                             size_t __bytes, size_t __offset = 0,
                             hipMemcpyKind __kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol((const void *)&__symbol, __src, __bytes, __offset,
                           __kind);
}
template <class _T>
hipError_t hipMemcpyFromSymbol(void *__dst, const _T &__symbol, size_t __bytes,
                               size_t __offset = 0,
                               hipMemcpyKind __kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol(__dst, (const void *)&__symbol, __bytes, __offset,
                             __kind);
}
template <class _T>
hipError_t hipMemcpyToSymbolAsync(const _T &__symbol, const void *__src,
                                  size_t __bytes, size_t __offset = 0,
                                  hipMemcpyKind __kind = hipMemcpyHostToDevice,
                                  hipStream_t __stream = 0) {
  return hipMemcpyToSymbolAsync((const void *)&__symbol, __src, __bytes,
                                __offset, __kind, __stream);
}
template <class _T>
hipError_t hipMemcpyFromSymbolAsync(
    void *__dst, const _T &__symbol, size_t __bytes, size_t __offset = 0,
    hipMemcpyKind __kind = hipMemcpyDeviceToHost, hipStream_t __stream = 0) {
  return hipMemcpyFromSymbolAsync(__dst, (const void *)&__symbol, __bytes,
                                  __offset, __kind, __stream);
}

template <class _F>
hipError_t hipLaunchKernel(_F *__f, dim3 __blocks, dim3 __threads,
                           void **__arguments, size_t __shared = 0,
                           hipStream_t __stream = 0) {
  return hipLaunchKernel((const void *)__f, __blocks, __threads, __arguments,
                         __shared, __stream);
}
template <class _F>
hipError_t hipLaunchCooperativeKernel(_F *__f, dim3 __blocks, dim3 __threads,
                                      void **__arguments, unsigned __shared = 0,
                                      hipStream_t __stream = 0) {
  return hipLaunchCooperativeKernel((const void *)__f, __blocks, __threads,
                                    __arguments, __shared, __stream);
}
template <class _F>
hipError_t hipFuncGetAttributes(hipFuncAttributes *__attributes, _F *__f) {
  return hipFuncGetAttributes(__attributes, (const void *)__f);
}
template <class _F>
hipError_t hipFuncSetAttribute(_F *__f, hipFuncAttribute __which, int __value) {
  return hipFuncSetAttribute((const void *)__f, __which, __value);
}
template <class _F>
hipError_t hipFuncSetCacheConfig(_F *__f, hipFuncCache_t __config) {
  return hipFuncSetCacheConfig((const void *)__f, __config);
}
template <class _F>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *__blocks, _F *__f,
                                                        int __threads,
                                                        size_t __shared) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(
      __blocks, (const void *)__f, __threads, __shared);
}
template <class _F>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *__blocks, _F *__f, int __threads, size_t __shared, unsigned __flags) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      __blocks, (const void *)__f, __threads, __shared, __flags);
}
template <class _F>
hipError_t hipOccupancyMaxPotentialBlockSize(int *__blocks, int *__threads,
                                             _F *__f, size_t __shared = 0,
                                             int __limit = 0) {
  return hipOccupancyMaxPotentialBlockSize(
      __blocks, __threads, (const void *)__f, __shared, __limit);
}
}

#endif
