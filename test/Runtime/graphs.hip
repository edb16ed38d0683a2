// Graphs: explicit nodes, stream capture, and updates.
//
// RUN: %compile %s -o %t && %t
// RUN: %if opencl %{ %coarse %t %}
// RUN: %if both %{ %discrete %t %}

#include "check.h"

__device__ int Variable;
__global__ void append(int *Number, int Digit) { *Number = 10 * *Number + Digit; }
__global__ void combine(int *Sum, const int *A, const int *B) { *Sum = *A + *B; }

static hipStream_t Stream;

static hipGraphExec_t instantiate(hipGraph_t Graph) {
  hipGraphExec_t Made;
  OK(hipGraphInstantiate(&Made, Graph, nullptr, nullptr, 0));
  return Made;
}

static void run(hipGraphExec_t Exec) {
  OK(hipGraphLaunch(Exec, Stream));
  OK(hipStreamSynchronize(Stream));
}

template <typename Work> static hipGraph_t captured(Work Submit) {
  hipGraph_t Graph;
  OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
  Submit();
  OK(hipStreamEndCapture(Stream, &Graph));
  return Graph;
}

static void explicitNodes() {
  int *Number = allocate<int>(), Digit = 2, Result = 0;
  void *Arguments[] = {&Number, &Digit};
  hipKernelNodeParams Kernel = {1, nullptr, (void *)append, 1, Arguments, 0};
  hipGraph_t Graph;
  hipGraphNode_t Set, First, Second, Copy, Host;
  OK(hipGraphCreate(&Graph, 0));
  // The edges decide the order, and a node has the arguments that it was made with.
  OK(hipGraphAddKernelNode(&Second, Graph, nullptr, 0, &Kernel));
  hipMemsetParams Seven = {Number, 4, 1, 0, 7, 1};
  OK(hipGraphAddMemsetNode(&Set, Graph, nullptr, 0, &Seven));
  Digit = 1;
  OK(hipGraphAddKernelNode(&First, Graph, &Set, 1, &Kernel));
  OK(hipGraphAddDependencies(Graph, &First, &Second, 1));
  OK(hipGraphAddMemcpyNode1D(&Copy, Graph, &Second, 1, &Result, Number, 4, hipMemcpyDeviceToHost));
  hipHostNodeParams Negate = {[](void *P) { *(int *)P *= -1; }, &Result};
  OK(hipGraphAddHostNode(&Host, Graph, &Copy, 1, &Negate));
  hipGraphExec_t Exec = instantiate(Graph);
  run(Exec);
  EXPECT(Result == -712);

  Digit = 5;
  OK(hipGraphExecKernelNodeSetParams(Exec, Second, &Kernel));
  OK(hipGraphNodeSetEnabled(Exec, First, 0));
  run(Exec);
  EXPECT(Result == -75);
  OK(hipGraphKernelNodeGetParams(Second, &Kernel));
  EXPECT(Kernel.func == (void *)append && *(int *)Kernel.kernelParams[1] == 2);
  FAILS(hipGraphMemsetNodeGetParams(Second, &Seven), hipErrorInvalidValue);

  hipGraphNode_t Roots[2];
  size_t Count = 2;
  OK(hipGraphGetRootNodes(Graph, Roots, &Count));
  EXPECT(Count == 1 && Roots[0] == Set && !Roots[1]);
  OK(hipGraphGetEdges(Graph, nullptr, nullptr, &Count));
  EXPECT(Count == 4);

  hipGraph_t Parent;
  hipGraphNode_t Child, Keep;
  OK(hipGraphCreate(&Parent, 0));
  OK(hipGraphAddChildGraphNode(&Child, Parent, nullptr, 0, Graph));
  OK(hipGraphAddMemcpyNodeToSymbol(&Keep, Parent, &Child, 1, &Variable, &Result, 4, 0, hipMemcpyHostToDevice));
  OK(hipGraphAddDependencies(Graph, &Host, &Set, 1));
  FAILS(hipGraphInstantiateWithFlags(&Exec, Graph, 0), hipErrorInvalidValue);
  OK(hipGraphDestroy(Graph));
  FAILS(hipGraphDestroyNode(Host), hipErrorInvalidHandle);
  Exec = instantiate(Parent);
  OK(hipGraphDestroy(Parent));
  run(Exec);
  OK(hipMemcpyFromSymbol(&Digit, Variable, 4));
  EXPECT(Digit == -712);
  OK(hipGraphExecDestroy(Exec));
}

static void captures() {
  int *N = allocate<int>(3), Input = 4;
  hipStream_t Other;
  hipEvent_t Fork, Join;
  OK(hipStreamCreate(&Other));
  OK(hipEventCreate(&Fork));
  OK(hipEventCreate(&Join));
  auto Diamond = [&](int Digit) {
    return captured([&] {
      int *Scratch;
      OK(hipMallocAsync(&Scratch, 4, Stream));
      OK(hipMemcpyAsync(Scratch, &Input, 4, hipMemcpyHostToDevice, Stream));
      OK(hipEventRecord(Fork, Stream));
      OK(hipStreamWaitEvent(Other, Fork));
      append<<<1, 1, 0, Other>>>(N, Digit);
      append<<<1, 1, 0, Stream>>>(Scratch, 0);
      OK(hipEventRecord(Join, Other));
      OK(hipStreamWaitEvent(Stream, Join));
      combine<<<1, 1, 0, Stream>>>(N + 1, N, Scratch);
      OK(hipFreeAsync(Scratch, Stream));
    });
  };
  hipGraph_t Graph = Diamond(1);
  size_t Edges;
  OK(hipGraphGetEdges(Graph, nullptr, nullptr, &Edges));
  EXPECT(Edges == 4 && fetch(N) == 0);
  hipGraphExec_t Exec = instantiate(Graph);
  OK(hipGraphDestroy(Graph));
  run(Exec);
  // A copy reads its source at each launch.
  Input = 50;
  run(Exec);
  EXPECT(fetch(N + 1) == 511);

  hipGraphNode_t Culprit;
  hipGraphExecUpdateResult Result;
  OK(hipGraphExecUpdate(Exec, Diamond(2), &Culprit, &Result));
  hipGraph_t Wrapped = captured([&] { OK(hipGraphLaunch(Exec, Stream)); });
  run(instantiate(Wrapped));
  EXPECT(fetch(N + 1) == 612);
  FAILS(hipGraphExecUpdate(Exec, Wrapped, &Culprit, &Result), hipErrorGraphExecUpdateFailure);
  EXPECT(Result == hipGraphExecUpdateErrorTopologyChanged);

  OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
  OK(hipEventRecord(Fork, Stream));
  FAILS(hipEventQuery(Fork), hipErrorCapturedEvent);
  OK(hipStreamWaitEvent(Other, Fork));
  OK(hipMemsetAsync(N, 0, 4, Other));
  FAILS(hipStreamEndCapture(Other, &Graph), hipErrorStreamCaptureUnmatched);
  FAILS(hipStreamEndCapture(Stream, &Graph), hipErrorStreamCaptureUnjoined);

  hipStreamCaptureStatus Status;
  OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeRelaxed));
  FAILS(hipStreamSynchronize(Stream), hipErrorStreamCaptureUnsupported);
  OK(hipStreamIsCapturing(Stream, &Status));
  EXPECT(Status == hipStreamCaptureStatusInvalidated);
  FAILS(hipStreamEndCapture(Stream, &Graph), hipErrorStreamCaptureInvalidated);
  FAILS(hipStreamBeginCapture(hipStreamLegacy, hipStreamCaptureModeGlobal), hipErrorStreamCaptureUnsupported);
  EXPECT(fetch(N, Other) == 112);
}

int main() {
  OK(hipStreamCreate(&Stream));
  EXPECT(hipGetStreamDeviceId(Stream) == 0);
  explicitNodes();
  captures();
}
