// The functions that code built with -fgpu-default-stream=per-thread calls. In
// them the null stream is hipStreamPerThread. hip/detail/per_thread.h has the
// same list.

#include "Scheduler.h"
#include <tuple>

template <size_t Index, typename... Types>
std::tuple_element_t<Index, std::tuple<Types...>>
    parameterOf(hipError_t (&)(Types...));

#define DECLARE(Name, I) decltype(parameterOf<I>(Name)) Argument##I
#define PASS(Name, I) Argument##I

#define LIST1(Item, Name) Item(Name, 0)
#define LIST2(Item, Name) LIST1(Item, Name), Item(Name, 1)
#define LIST3(Item, Name) LIST2(Item, Name), Item(Name, 2)
#define LIST4(Item, Name) LIST3(Item, Name), Item(Name, 3)
#define LIST5(Item, Name) LIST4(Item, Name), Item(Name, 4)
#define LIST6(Item, Name) LIST5(Item, Name), Item(Name, 5)
#define LIST7(Item, Name) LIST6(Item, Name), Item(Name, 6)
#define LIST8(Item, Name) LIST7(Item, Name), Item(Name, 7)
#define LIST9(Item, Name) LIST8(Item, Name), Item(Name, 8)
#define LIST11(Item, Name) LIST9(Item, Name), Item(Name, 9), Item(Name, 10)

#define PER_THREAD(Name, Count)                                                \
  extern "C" hipError_t Name##_spt(LIST##Count(DECLARE, Name)) {               \
    gpucc::hip::PerThreadDefault Scope;                                        \
    return Name(LIST##Count(PASS, Name));                                      \
  }

PER_THREAD(hipStreamQuery, 1)
PER_THREAD(hipStreamSynchronize, 1)
PER_THREAD(hipStreamWaitEvent, 3)
PER_THREAD(hipStreamAddCallback, 4)
PER_THREAD(hipLaunchHostFunc, 3)
PER_THREAD(hipEventRecord, 2)
PER_THREAD(hipFreeAsync, 2)
PER_THREAD(hipMemcpy, 4)
PER_THREAD(hipMemcpyAsync, 5)
PER_THREAD(hipMemcpyWithStream, 5)
PER_THREAD(hipMemcpyHtoD, 3)
PER_THREAD(hipMemcpyDtoH, 3)
PER_THREAD(hipMemcpyDtoD, 3)
PER_THREAD(hipMemcpyHtoDAsync, 4)
PER_THREAD(hipMemcpyDtoHAsync, 4)
PER_THREAD(hipMemcpyDtoDAsync, 4)
PER_THREAD(hipMemcpyPeer, 5)
PER_THREAD(hipMemcpyPeerAsync, 6)
PER_THREAD(hipMemcpy2D, 7)
PER_THREAD(hipMemcpy2DAsync, 8)
PER_THREAD(hipMemcpy3D, 1)
PER_THREAD(hipMemcpy3DAsync, 2)
PER_THREAD(hipMemset, 3)
PER_THREAD(hipMemsetAsync, 4)
PER_THREAD(hipMemsetD8, 3)
PER_THREAD(hipMemsetD16, 3)
PER_THREAD(hipMemsetD32, 3)
PER_THREAD(hipMemsetD8Async, 4)
PER_THREAD(hipMemsetD16Async, 4)
PER_THREAD(hipMemsetD32Async, 4)
PER_THREAD(hipMemset2D, 5)
PER_THREAD(hipMemset2DAsync, 6)
PER_THREAD(hipMemset3D, 3)
PER_THREAD(hipMemset3DAsync, 4)
PER_THREAD(hipMemcpyToSymbol, 5)
PER_THREAD(hipMemcpyFromSymbol, 5)
PER_THREAD(hipMemcpyToSymbolAsync, 6)
PER_THREAD(hipMemcpyFromSymbolAsync, 6)
PER_THREAD(hipLaunchKernel, 6)
PER_THREAD(hipExtLaunchKernel, 9)
PER_THREAD(hipLaunchCooperativeKernel, 6)
PER_THREAD(hipModuleLaunchKernel, 11)
PER_THREAD(hipMemcpyToArray, 6)
PER_THREAD(hipMemcpyFromArray, 6)
PER_THREAD(hipMemcpy2DToArray, 8)
PER_THREAD(hipMemcpy2DToArrayAsync, 9)
PER_THREAD(hipMemcpy2DFromArray, 8)
PER_THREAD(hipMemcpy2DFromArrayAsync, 9)
PER_THREAD(hipGraphLaunch, 2)
PER_THREAD(hipStreamBeginCapture, 2)
PER_THREAD(hipStreamEndCapture, 2)
PER_THREAD(hipStreamIsCapturing, 2)
PER_THREAD(hipStreamGetCaptureInfo, 3)
