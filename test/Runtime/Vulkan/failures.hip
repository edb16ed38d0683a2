// A driver's failures reach the program, and none leaves it waiting. Opening the device takes the
// first submission and the first wait.
//
// REQUIRES: lavapipe
// RUN: %compile --offload-arch=vulkan %s -o %t
// RUN: %discrete %t hipSuccess

// RUN: %discrete DISCRETE_FAIL="vkWaitSemaphores 2 -4" %t hipErrorLaunchFailure 2>&1 | FileCheck %s --check-prefix=LOST
// RUN: %discrete DISCRETE_FAIL="vkQueueSubmit 3 -4" %t hipErrorLaunchFailure 2>&1 | FileCheck %s --check-prefix=LOST
// LOST: hipErrorLaunchFailure: 'Discrete GPU' is lost until the program starts again (VK_ERROR_DEVICE_LOST)

// RUN: %discrete DISCRETE_FAIL="vkQueueSubmit 2 -2" %t hipErrorOutOfMemory 2>&1 | FileCheck %s --check-prefix=MEMORY
// MEMORY: hipErrorOutOfMemory: the driver could not start commands: VK_ERROR_OUT_OF_DEVICE_MEMORY

// RUN: %fails %discrete DISCRETE_FAIL="vkCreateComputePipelines 1 -13" %t hipSuccess | FileCheck %s --check-prefix=BUILD
// BUILD: hipErrorSharedObjectInitFailed: the driver could not build 'increment' for 'Discrete GPU': VK_ERROR_UNKNOWN

// The validation layers do check synchronisation, and their complaint ends the program.
// RUN: not --crash %discrete DISCRETE_NO_BARRIERS=1 VK_INSTANCE_LAYERS=VK_LAYER_GPUCC_discrete:VK_LAYER_KHRONOS_validation %t hazard 2>&1 | FileCheck %s --check-prefix=HAZARD
// HAZARD: WRITE_AFTER_WRITE

#include "check.h"
#include <string.h>

__global__ void increment(int *Count) { ++*Count; }

static hipError_t work(int *Count) {
  hipError_t First = hipMemsetAsync(Count, 0, sizeof *Count);
  auto Note = [&](hipError_t Code) { First = First ? First : Code; };
  Note(hipMemsetAsync(Count, 0, sizeof *Count));
  Note(hipLaunchHostFunc(nullptr, [](void *) {}, nullptr));
  increment<<<1, 1>>>(Count);
  Note(hipGetLastError());
  int Got = 0;
  Note(hipMemcpyDtoH(&Got, Count, sizeof Got));
  EXPECT(First || Got == 1);
  return First;
}

int main(int, char **Arguments) {
  int *Count;
  OK(hipMalloc(&Count, sizeof *Count));
  hipError_t Code = work(Count);
  EXPECT(!strcmp(hipGetErrorName(Code), Arguments[1]));
  GIVES(hipMemset(Count, 0, sizeof *Count), Code);
}
