/* With -fgpu-default-stream=per-thread, each function that can put work in the
 * null stream, or wait for it, has another name. */

#ifndef GPUCC_HIP_DETAIL_PER_THREAD_H
#define GPUCC_HIP_DETAIL_PER_THREAD_H

#define hipStreamQuery hipStreamQuery_spt
#define hipStreamSynchronize hipStreamSynchronize_spt
#define hipStreamWaitEvent hipStreamWaitEvent_spt
#define hipStreamAddCallback hipStreamAddCallback_spt
#define hipLaunchHostFunc hipLaunchHostFunc_spt
#define hipEventRecord hipEventRecord_spt
#define hipMemcpy hipMemcpy_spt
#define hipMemcpyAsync hipMemcpyAsync_spt
#define hipMemcpy2D hipMemcpy2D_spt
#define hipMemcpy2DAsync hipMemcpy2DAsync_spt
#define hipMemcpy3D hipMemcpy3D_spt
#define hipMemcpy3DAsync hipMemcpy3DAsync_spt
#define hipMemset hipMemset_spt
#define hipMemsetAsync hipMemsetAsync_spt
#define hipMemset2D hipMemset2D_spt
#define hipMemset2DAsync hipMemset2DAsync_spt
#define hipMemset3D hipMemset3D_spt
#define hipMemset3DAsync hipMemset3DAsync_spt
#define hipMemcpyToSymbol hipMemcpyToSymbol_spt
#define hipMemcpyFromSymbol hipMemcpyFromSymbol_spt
#define hipMemcpyToSymbolAsync hipMemcpyToSymbolAsync_spt
#define hipMemcpyFromSymbolAsync hipMemcpyFromSymbolAsync_spt
#define hipLaunchKernel hipLaunchKernel_spt
#define hipLaunchCooperativeKernel hipLaunchCooperativeKernel_spt
#define hipMemcpyFromArray hipMemcpyFromArray_spt
#define hipMemcpy2DToArray hipMemcpy2DToArray_spt
#define hipMemcpy2DToArrayAsync hipMemcpy2DToArrayAsync_spt
#define hipMemcpy2DFromArray hipMemcpy2DFromArray_spt
#define hipMemcpy2DFromArrayAsync hipMemcpy2DFromArrayAsync_spt
#define hipGraphLaunch hipGraphLaunch_spt
#define hipStreamBeginCapture hipStreamBeginCapture_spt
#define hipStreamEndCapture hipStreamEndCapture_spt
#define hipStreamIsCapturing hipStreamIsCapturing_spt
#define hipStreamGetCaptureInfo hipStreamGetCaptureInfo_spt

/* AMD's runtime has these only for the null stream. */
#if defined(__HIP_PLATFORM_SPIRV__) || !defined(__HIP_PLATFORM_AMD__)
#define hipFreeAsync hipFreeAsync_spt
#define hipMemcpyWithStream hipMemcpyWithStream_spt
#define hipMemcpyHtoD hipMemcpyHtoD_spt
#define hipMemcpyDtoH hipMemcpyDtoH_spt
#define hipMemcpyDtoD hipMemcpyDtoD_spt
#define hipMemcpyHtoDAsync hipMemcpyHtoDAsync_spt
#define hipMemcpyDtoHAsync hipMemcpyDtoHAsync_spt
#define hipMemcpyDtoDAsync hipMemcpyDtoDAsync_spt
#define hipMemcpyPeer hipMemcpyPeer_spt
#define hipMemcpyPeerAsync hipMemcpyPeerAsync_spt
#define hipMemsetD8 hipMemsetD8_spt
#define hipMemsetD16 hipMemsetD16_spt
#define hipMemsetD32 hipMemsetD32_spt
#define hipMemsetD8Async hipMemsetD8Async_spt
#define hipMemsetD16Async hipMemsetD16Async_spt
#define hipMemsetD32Async hipMemsetD32Async_spt
#define hipExtLaunchKernel hipExtLaunchKernel_spt
#define hipModuleLaunchKernel hipModuleLaunchKernel_spt
#define hipMemcpyToArray hipMemcpyToArray_spt
#endif

#endif
