/* HIP's host API, for C and for any C++ compiler. Link with -lgpucc-hip.
 *
 * What is not declared here is not implemented. docs/hip-support.md is made
 * from this file: a comment that starts a line at the margin opens a section.
 */

#ifndef GPUCC_HIP_RUNTIME_API_H
#define GPUCC_HIP_RUNTIME_API_H

#include "detail/graph_types.h"
#include "driver_types.h"
#include "hip_version.h"
#include "texture_types.h"

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#include "detail/per_thread.h"
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Errors */
hipError_t hipGetLastError(void);
hipError_t hipExtGetLastError(void);
hipError_t hipPeekAtLastError(void);
const char *hipGetErrorName(hipError_t);
const char *hipGetErrorString(hipError_t);
hipError_t hipDrvGetErrorName(hipError_t, const char **);
hipError_t hipDrvGetErrorString(hipError_t, const char **);

/* Devices */
hipError_t hipInit(unsigned flags);
hipError_t hipDriverGetVersion(int *version);
hipError_t hipRuntimeGetVersion(int *version);
hipError_t hipGetDeviceCount(int *count);
hipError_t hipGetDevice(int *device);
hipError_t hipSetDevice(int device);
hipError_t hipChooseDevice(int *device, const hipDeviceProp_t *wanted);
hipError_t hipDeviceGet(hipDevice_t *device, int ordinal);
hipError_t hipDeviceSynchronize(void);
hipError_t hipDeviceReset(void);
hipError_t hipGetDeviceFlags(unsigned *flags);
hipError_t hipSetDeviceFlags(unsigned flags);
hipError_t hipDeviceGetLimit(size_t *value, hipLimit_t);
hipError_t hipDeviceSetLimit(hipLimit_t, size_t value);
hipError_t hipDeviceGetCacheConfig(hipFuncCache_t *);
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t);
hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig *);
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig);
hipError_t hipProfilerStart(void);
hipError_t hipProfilerStop(void);

/* Properties */
hipError_t hipGetDeviceProperties(hipDeviceProp_t *, int device);
hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t, int device);
hipError_t hipDeviceGetName(char *name, int length, hipDevice_t);
hipError_t hipDeviceGetUuid(hipUUID *, hipDevice_t);
hipError_t hipDeviceGetPCIBusId(char *id, int length, int device);
hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t);
hipError_t hipDeviceComputeCapability(int *, int *, hipDevice_t);

/* Peers */
hipError_t hipDeviceCanAccessPeer(int *can, int device, int peer);
hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags);
hipError_t hipDeviceDisablePeerAccess(int peer);
hipError_t hipDeviceGetP2PAttribute(int *value, hipDeviceP2PAttr, int device,
                                    int peer);

/* Contexts */
hipError_t hipCtxCreate(hipCtx_t *, unsigned flags, hipDevice_t);
hipError_t hipCtxDestroy(hipCtx_t);
hipError_t hipCtxGetCurrent(hipCtx_t *);
hipError_t hipCtxSetCurrent(hipCtx_t);
hipError_t hipCtxPushCurrent(hipCtx_t);
hipError_t hipCtxPopCurrent(hipCtx_t *);
hipError_t hipCtxGetDevice(hipDevice_t *);
hipError_t hipCtxSynchronize(void);
hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *, hipDevice_t);
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t);

/* Streams */
hipError_t hipStreamCreate(hipStream_t *);
hipError_t hipStreamCreateWithFlags(hipStream_t *, unsigned flags);
hipError_t hipStreamCreateWithPriority(hipStream_t *, unsigned flags,
                                       int priority);
hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest);
hipError_t hipStreamDestroy(hipStream_t);
hipError_t hipStreamQuery(hipStream_t);
hipError_t hipStreamSynchronize(hipStream_t);
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t,
                              unsigned flags __GPUCC_DEFAULT(0));
hipError_t hipStreamGetFlags(hipStream_t, unsigned *flags);
hipError_t hipStreamGetPriority(hipStream_t, int *priority);
hipError_t hipStreamGetDevice(hipStream_t, hipDevice_t *);
int hipGetStreamDeviceId(hipStream_t);
hipError_t hipStreamAddCallback(hipStream_t, hipStreamCallback_t,
                                void *userData, unsigned flags);
hipError_t hipLaunchHostFunc(hipStream_t, hipHostFn_t, void *userData);

/* Events */
hipError_t hipEventCreate(hipEvent_t *);
hipError_t hipEventCreateWithFlags(hipEvent_t *, unsigned flags);
hipError_t hipEventDestroy(hipEvent_t);
hipError_t hipEventRecord(hipEvent_t, hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipEventQuery(hipEvent_t);
hipError_t hipEventSynchronize(hipEvent_t);
hipError_t hipEventElapsedTime(float *ms, hipEvent_t start, hipEvent_t stop);

/* Allocation */
hipError_t hipMalloc(void **, size_t bytes);
hipError_t hipExtMallocWithFlags(void **, size_t bytes, unsigned flags);
hipError_t hipMallocAsync(void **, size_t bytes, hipStream_t);
hipError_t hipMallocManaged(void **, size_t bytes,
                            unsigned flags __GPUCC_DEFAULT(hipMemAttachGlobal));
hipError_t hipMallocPitch(void **, size_t *pitch, size_t rowBytes, size_t rows);
hipError_t hipMemAllocPitch(hipDeviceptr_t *, size_t *pitch, size_t rowBytes,
                            size_t rows, unsigned elementBytes);
hipError_t hipMalloc3D(hipPitchedPtr *, hipExtent);
hipError_t hipFree(void *);
hipError_t hipFreeAsync(void *, hipStream_t);
hipError_t hipHostMalloc(void **, size_t bytes,
                         unsigned flags __GPUCC_DEFAULT(0));
hipError_t hipHostAlloc(void **, size_t bytes,
                        unsigned flags __GPUCC_DEFAULT(0));
hipError_t hipMallocHost(void **, size_t bytes);
hipError_t hipMemAllocHost(void **, size_t bytes);
hipError_t hipHostFree(void *);
hipError_t hipFreeHost(void *);
hipError_t hipHostRegister(void *, size_t bytes, unsigned flags);
hipError_t hipHostUnregister(void *);

/* Pools */
hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *, int device);
hipError_t hipDeviceGetMemPool(hipMemPool_t *, int device);
hipError_t hipMemPoolGetAttribute(hipMemPool_t, hipMemPoolAttr, void *value);
hipError_t hipMemPoolSetAttribute(hipMemPool_t, hipMemPoolAttr, void *value);
hipError_t hipMemPoolTrimTo(hipMemPool_t, size_t bytesToKeep);

/* Memory queries and hints */
hipError_t hipMemGetInfo(size_t *freeBytes, size_t *totalBytes);
hipError_t hipHostGetDevicePointer(void **, void *host, unsigned flags);
hipError_t hipHostGetFlags(unsigned *flags, void *host);
hipError_t hipPointerGetAttributes(hipPointerAttribute_t *, const void *);
hipError_t hipPointerGetAttribute(void *value, hipPointer_attribute,
                                  hipDeviceptr_t);
hipError_t hipMemGetAddressRange(hipDeviceptr_t *base, size_t *bytes,
                                 hipDeviceptr_t);
hipError_t hipMemPtrGetInfo(void *, size_t *bytes);
hipError_t hipMemAdvise(const void *, size_t bytes, hipMemoryAdvise,
                        int device);
hipError_t hipMemPrefetchAsync(const void *, size_t bytes, int device,
                               hipStream_t __GPUCC_DEFAULT(0));
hipError_t
hipStreamAttachMemAsync(hipStream_t, void *, size_t bytes __GPUCC_DEFAULT(0),
                        unsigned flags __GPUCC_DEFAULT(hipMemAttachSingle));

/* Copies */
hipError_t hipMemcpy(void *dst, const void *src, size_t bytes, hipMemcpyKind);
hipError_t hipMemcpyAsync(void *dst, const void *src, size_t bytes,
                          hipMemcpyKind, hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipMemcpyWithStream(void *dst, const void *src, size_t bytes,
                               hipMemcpyKind, hipStream_t);
hipError_t hipMemcpyHtoD(hipDeviceptr_t dst, const void *src, size_t bytes);
hipError_t hipMemcpyDtoH(void *dst, hipDeviceptr_t src, size_t bytes);
hipError_t hipMemcpyDtoD(hipDeviceptr_t dst, hipDeviceptr_t src, size_t bytes);
hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t dst, const void *src, size_t bytes,
                              hipStream_t);
hipError_t hipMemcpyDtoHAsync(void *dst, hipDeviceptr_t src, size_t bytes,
                              hipStream_t);
hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t dst, hipDeviceptr_t src,
                              size_t bytes, hipStream_t);
hipError_t hipMemcpyPeer(void *dst, int dstDevice, const void *src,
                         int srcDevice, size_t bytes);
hipError_t hipMemcpyPeerAsync(void *dst, int dstDevice, const void *src,
                              int srcDevice, size_t bytes,
                              hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipMemcpy2D(void *dst, size_t dstPitch, const void *src,
                       size_t srcPitch, size_t rowBytes, size_t rows,
                       hipMemcpyKind);
hipError_t hipMemcpy2DAsync(void *dst, size_t dstPitch, const void *src,
                            size_t srcPitch, size_t rowBytes, size_t rows,
                            hipMemcpyKind, hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipMemcpy3D(const hipMemcpy3DParms *);
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *,
                            hipStream_t __GPUCC_DEFAULT(0));

/* Sets */
hipError_t hipMemset(void *, int value, size_t bytes);
hipError_t hipMemsetAsync(void *, int value, size_t bytes,
                          hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipMemsetD8(hipDeviceptr_t, unsigned char value, size_t count);
hipError_t hipMemsetD16(hipDeviceptr_t, unsigned short value, size_t count);
hipError_t hipMemsetD32(hipDeviceptr_t, int value, size_t count);
hipError_t hipMemsetD8Async(hipDeviceptr_t, unsigned char value, size_t count,
                            hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipMemsetD16Async(hipDeviceptr_t, unsigned short value, size_t count,
                             hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipMemsetD32Async(hipDeviceptr_t, int value, size_t count,
                             hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipMemset2D(void *, size_t pitch, int value, size_t rowBytes,
                       size_t rows);
hipError_t hipMemset2DAsync(void *, size_t pitch, int value, size_t rowBytes,
                            size_t rows, hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipMemset3D(hipPitchedPtr, int value, hipExtent);
hipError_t hipMemset3DAsync(hipPitchedPtr, int value, hipExtent,
                            hipStream_t __GPUCC_DEFAULT(0));

/* Symbols */
hipError_t hipGetSymbolAddress(void **, const void *symbol);
hipError_t hipGetSymbolSize(size_t *bytes, const void *symbol);
hipError_t
hipMemcpyToSymbol(const void *symbol, const void *src, size_t bytes,
                  size_t offset __GPUCC_DEFAULT(0),
                  hipMemcpyKind __GPUCC_DEFAULT(hipMemcpyHostToDevice));
hipError_t
hipMemcpyFromSymbol(void *dst, const void *symbol, size_t bytes,
                    size_t offset __GPUCC_DEFAULT(0),
                    hipMemcpyKind __GPUCC_DEFAULT(hipMemcpyDeviceToHost));
hipError_t hipMemcpyToSymbolAsync(const void *symbol, const void *src,
                                  size_t bytes, size_t offset, hipMemcpyKind,
                                  hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t bytes,
                                    size_t offset, hipMemcpyKind,
                                    hipStream_t __GPUCC_DEFAULT(0));

/* Launches */
hipError_t hipLaunchKernel(const void *kernel, dim3 blocks, dim3 threads,
                           void **arguments,
                           size_t sharedBytes __GPUCC_DEFAULT(0),
                           hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipExtLaunchKernel(const void *kernel, dim3 blocks, dim3 threads,
                              void **arguments, size_t sharedBytes, hipStream_t,
                              hipEvent_t start, hipEvent_t stop, int flags);
hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 blocks,
                                      dim3 threads, void **arguments,
                                      unsigned sharedBytes, hipStream_t);
hipError_t __hipPushCallConfiguration(dim3 blocks, dim3 threads,
                                      size_t sharedBytes __GPUCC_DEFAULT(0),
                                      hipStream_t __GPUCC_DEFAULT(0));
hipError_t __hipPopCallConfiguration(dim3 *blocks, dim3 *threads,
                                     size_t *sharedBytes, hipStream_t *);

/* Kernel attributes and occupancy */
hipError_t hipFuncGetAttributes(hipFuncAttributes *, const void *kernel);
hipError_t hipFuncGetAttribute(int *value, hipFunction_attribute,
                               hipFunction_t);
hipError_t hipFuncSetAttribute(const void *kernel, hipFuncAttribute, int value);
hipError_t hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t);
hipError_t hipFuncSetSharedMemConfig(const void *kernel, hipSharedMemConfig);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                        const void *kernel,
                                                        int threads,
                                                        size_t sharedBytes);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *kernel, int threads, size_t sharedBytes,
    unsigned flags __GPUCC_DEFAULT(0));
hipError_t
hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *kernel,
                                  size_t sharedBytes __GPUCC_DEFAULT(0),
                                  int threadLimit __GPUCC_DEFAULT(0));
hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
    int *blocks, hipFunction_t, int threads, size_t sharedBytes);
hipError_t hipModuleOccupancyMaxPotentialBlockSize(int *blocks, int *threads,
                                                   hipFunction_t,
                                                   size_t sharedBytes,
                                                   int threadLimit);

/* Modules */
hipError_t hipModuleLoad(hipModule_t *, const char *path);
hipError_t hipModuleLoadData(hipModule_t *, const void *image);
hipError_t hipModuleLoadDataEx(hipModule_t *, const void *image,
                               unsigned optionCount, hipJitOption *,
                               void **optionValues);
hipError_t hipModuleUnload(hipModule_t);
hipError_t hipModuleGetFunction(hipFunction_t *, hipModule_t, const char *name);
hipError_t hipModuleGetGlobal(hipDeviceptr_t *, size_t *bytes, hipModule_t,
                              const char *name);
hipError_t hipGetFuncBySymbol(hipFunction_t *, const void *kernel);
hipError_t hipModuleLaunchKernel(hipFunction_t, unsigned blocksX,
                                 unsigned blocksY, unsigned blocksZ,
                                 unsigned threadsX, unsigned threadsY,
                                 unsigned threadsZ, unsigned sharedBytes,
                                 hipStream_t, void **kernelParams,
                                 void **extra);

/* Arrays */
hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w,
                                          hipChannelFormatKind);
hipError_t hipMallocArray(hipArray_t *, const hipChannelFormatDesc *,
                          size_t width, size_t height __GPUCC_DEFAULT(0),
                          unsigned flags __GPUCC_DEFAULT(hipArrayDefault));
hipError_t hipMalloc3DArray(hipArray_t *, const hipChannelFormatDesc *,
                            hipExtent,
                            unsigned flags __GPUCC_DEFAULT(hipArrayDefault));
hipError_t hipFreeArray(hipArray_t);
hipError_t hipArrayGetInfo(hipChannelFormatDesc *, hipExtent *, unsigned *flags,
                           hipArray_t);
hipError_t hipGetChannelDesc(hipChannelFormatDesc *, hipArray_const_t);
hipError_t hipMemcpyToArray(hipArray_t, size_t xBytes, size_t y,
                            const void *src, size_t bytes, hipMemcpyKind);
hipError_t hipMemcpyFromArray(void *dst, hipArray_const_t, size_t xBytes,
                              size_t y, size_t bytes, hipMemcpyKind);
hipError_t hipMemcpy2DToArray(hipArray_t, size_t xBytes, size_t y,
                              const void *src, size_t srcPitch, size_t rowBytes,
                              size_t rows, hipMemcpyKind);
hipError_t hipMemcpy2DToArrayAsync(hipArray_t, size_t xBytes, size_t y,
                                   const void *src, size_t srcPitch,
                                   size_t rowBytes, size_t rows, hipMemcpyKind,
                                   hipStream_t __GPUCC_DEFAULT(0));
hipError_t hipMemcpy2DFromArray(void *dst, size_t dstPitch, hipArray_const_t,
                                size_t xBytes, size_t y, size_t rowBytes,
                                size_t rows, hipMemcpyKind);
hipError_t hipMemcpy2DFromArrayAsync(void *dst, size_t dstPitch,
                                     hipArray_const_t, size_t xBytes, size_t y,
                                     size_t rowBytes, size_t rows,
                                     hipMemcpyKind,
                                     hipStream_t __GPUCC_DEFAULT(0));

/* Textures and surfaces */
hipError_t hipCreateTextureObject(hipTextureObject_t *, const hipResourceDesc *,
                                  const hipTextureDesc *,
                                  const hipResourceViewDesc *);
hipError_t hipDestroyTextureObject(hipTextureObject_t);
hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc *,
                                           hipTextureObject_t);
hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc *, hipTextureObject_t);
hipError_t hipCreateSurfaceObject(hipSurfaceObject_t *,
                                  const hipResourceDesc *);
hipError_t hipDestroySurfaceObject(hipSurfaceObject_t);

/* Graphs */
hipError_t hipGraphCreate(hipGraph_t *, unsigned flags);
hipError_t hipGraphDestroy(hipGraph_t);
hipError_t hipGraphClone(hipGraph_t *, hipGraph_t original);
hipError_t hipGraphNodeFindInClone(hipGraphNode_t *, hipGraphNode_t original,
                                   hipGraph_t clone);
hipError_t hipGraphAddDependencies(hipGraph_t, const hipGraphNode_t *from,
                                   const hipGraphNode_t *to, size_t count);
hipError_t hipGraphRemoveDependencies(hipGraph_t, const hipGraphNode_t *from,
                                      const hipGraphNode_t *to, size_t count);
hipError_t hipGraphGetNodes(hipGraph_t, hipGraphNode_t *, size_t *count);
hipError_t hipGraphGetRootNodes(hipGraph_t, hipGraphNode_t *, size_t *count);
hipError_t hipGraphGetEdges(hipGraph_t, hipGraphNode_t *from,
                            hipGraphNode_t *to, size_t *count);
hipError_t hipGraphNodeGetDependencies(hipGraphNode_t, hipGraphNode_t *,
                                       size_t *count);
hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t, hipGraphNode_t *,
                                         size_t *count);
hipError_t hipGraphNodeGetType(hipGraphNode_t, hipGraphNodeType *);
hipError_t hipGraphDestroyNode(hipGraphNode_t);

/* Nodes of graphs */
hipError_t hipGraphAddEmptyNode(hipGraphNode_t *, hipGraph_t,
                                const hipGraphNode_t *after, size_t count);
hipError_t hipGraphAddKernelNode(hipGraphNode_t *, hipGraph_t,
                                 const hipGraphNode_t *after, size_t count,
                                 const hipKernelNodeParams *);
hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t, hipKernelNodeParams *);
hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t,
                                       const hipKernelNodeParams *);
hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t, hipGraphNode_t,
                                           const hipKernelNodeParams *);
hipError_t hipGraphAddMemcpyNode(hipGraphNode_t *, hipGraph_t,
                                 const hipGraphNode_t *after, size_t count,
                                 const hipMemcpy3DParms *);
hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t, hipMemcpy3DParms *);
hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t,
                                       const hipMemcpy3DParms *);
hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t, hipGraphNode_t,
                                           const hipMemcpy3DParms *);
hipError_t hipGraphAddMemsetNode(hipGraphNode_t *, hipGraph_t,
                                 const hipGraphNode_t *after, size_t count,
                                 const hipMemsetParams *);
hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t, hipMemsetParams *);
hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t, const hipMemsetParams *);
hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t, hipGraphNode_t,
                                           const hipMemsetParams *);
hipError_t hipGraphAddHostNode(hipGraphNode_t *, hipGraph_t,
                               const hipGraphNode_t *after, size_t count,
                               const hipHostNodeParams *);
hipError_t hipGraphHostNodeGetParams(hipGraphNode_t, hipHostNodeParams *);
hipError_t hipGraphHostNodeSetParams(hipGraphNode_t, const hipHostNodeParams *);
hipError_t hipGraphExecHostNodeSetParams(hipGraphExec_t, hipGraphNode_t,
                                         const hipHostNodeParams *);
hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t *, hipGraph_t,
                                   const hipGraphNode_t *after, size_t count,
                                   void *dst, const void *src, size_t bytes,
                                   hipMemcpyKind);
hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t, void *dst,
                                         const void *src, size_t bytes,
                                         hipMemcpyKind);
hipError_t hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t, hipGraphNode_t,
                                             void *dst, const void *src,
                                             size_t bytes, hipMemcpyKind);
hipError_t hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t *, hipGraph_t,
                                         const hipGraphNode_t *after,
                                         size_t count, const void *symbol,
                                         const void *src, size_t bytes,
                                         size_t offset, hipMemcpyKind);
hipError_t hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t,
                                               const void *symbol,
                                               const void *src, size_t bytes,
                                               size_t offset, hipMemcpyKind);
hipError_t hipGraphExecMemcpyNodeSetParamsToSymbol(
    hipGraphExec_t, hipGraphNode_t, const void *symbol, const void *src,
    size_t bytes, size_t offset, hipMemcpyKind);
hipError_t hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t *, hipGraph_t,
                                           const hipGraphNode_t *after,
                                           size_t count, void *dst,
                                           const void *symbol, size_t bytes,
                                           size_t offset, hipMemcpyKind);
hipError_t hipGraphMemcpyNodeSetParamsFromSymbol(hipGraphNode_t, void *dst,
                                                 const void *symbol,
                                                 size_t bytes, size_t offset,
                                                 hipMemcpyKind);
hipError_t hipGraphExecMemcpyNodeSetParamsFromSymbol(
    hipGraphExec_t, hipGraphNode_t, void *dst, const void *symbol, size_t bytes,
    size_t offset, hipMemcpyKind);
hipError_t hipGraphAddEventRecordNode(hipGraphNode_t *, hipGraph_t,
                                      const hipGraphNode_t *after, size_t count,
                                      hipEvent_t);
hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t, hipEvent_t *);
hipError_t hipGraphEventRecordNodeSetEvent(hipGraphNode_t, hipEvent_t);
hipError_t hipGraphExecEventRecordNodeSetEvent(hipGraphExec_t, hipGraphNode_t,
                                               hipEvent_t);
hipError_t hipGraphAddEventWaitNode(hipGraphNode_t *, hipGraph_t,
                                    const hipGraphNode_t *after, size_t count,
                                    hipEvent_t);
hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t, hipEvent_t *);
hipError_t hipGraphEventWaitNodeSetEvent(hipGraphNode_t, hipEvent_t);
hipError_t hipGraphExecEventWaitNodeSetEvent(hipGraphExec_t, hipGraphNode_t,
                                             hipEvent_t);
hipError_t hipGraphAddChildGraphNode(hipGraphNode_t *, hipGraph_t,
                                     const hipGraphNode_t *after, size_t count,
                                     hipGraph_t child);
hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t, hipGraph_t *);

/* Executable graphs */
hipError_t hipGraphInstantiate(hipGraphExec_t *, hipGraph_t,
                               hipGraphNode_t *errorNode, char *log,
                               size_t logBytes);
hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *, hipGraph_t,
                                        unsigned long long flags);
hipError_t hipGraphLaunch(hipGraphExec_t, hipStream_t);
hipError_t hipGraphUpload(hipGraphExec_t, hipStream_t);
hipError_t hipGraphExecUpdate(hipGraphExec_t, hipGraph_t,
                              hipGraphNode_t *errorNode,
                              hipGraphExecUpdateResult *);
hipError_t hipGraphNodeSetEnabled(hipGraphExec_t, hipGraphNode_t,
                                  unsigned isEnabled);
hipError_t hipGraphNodeGetEnabled(hipGraphExec_t, hipGraphNode_t,
                                  unsigned *isEnabled);
hipError_t hipGraphExecDestroy(hipGraphExec_t);

/* Stream capture */
hipError_t hipStreamBeginCapture(hipStream_t, hipStreamCaptureMode);
hipError_t hipStreamEndCapture(hipStream_t, hipGraph_t *);
hipError_t hipStreamIsCapturing(hipStream_t, hipStreamCaptureStatus *);
hipError_t hipStreamGetCaptureInfo(hipStream_t, hipStreamCaptureStatus *,
                                   unsigned long long *id);
hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *);

#define HIP_SYMBOL(variable) variable

#ifdef __cplusplus
}

#ifndef __GPUCC_NO_OVERLOADS
#include "detail/overloads.h"
#if __cplusplus >= 201103L
#include "channel_descriptor.h"
#endif
#endif
#endif

#endif
