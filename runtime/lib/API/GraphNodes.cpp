// Adds nodes of each type, and reads and changes their parameters.

#include "Graph.h"

using namespace gpucc::hip;

static void addNode(hipGraphNode_t &Result, hipGraph_t To,
                    const hipGraphNode_t *After, size_t Count, Work What) {
  require(After || !Count, "the list of dependencies is null");
  Result = graphs().get(To)->add(std::move(What), {After, After + Count});
}

template <typename T> static void replace(Work &Old, T New) {
  as<T>(Old) = std::move(New);
}

template <typename T> static auto described(const T *Parameters) {
  require(Parameters != nullptr, "the parameters are null");
  return describe(*Parameters);
}

/// The three functions that give a node its work, from the same parameters.
#define SETTERS(Add, Set, New, ...)                                            \
  hipError_t hipGraphAdd##Add(hipGraphNode_t *Result, hipGraph_t To,           \
                              const hipGraphNode_t *After, size_t Count,       \
                              __VA_ARGS__) {                                   \
    return graphAPI([&] { addNode(out(Result), To, After, Count, New); });     \
  }                                                                            \
  hipError_t hipGraph##Set(hipGraphNode_t Handle, __VA_ARGS__) {               \
    return graphAPI([&] { replace(nodeOf(Handle).What, New); });               \
  }                                                                            \
  hipError_t hipGraphExec##Set(hipGraphExec_t In, hipGraphNode_t Handle,       \
                               __VA_ARGS__) {                                  \
    return graphAPI([&] { replace(workIn(In, Handle), New); });                \
  }

SETTERS(KernelNode, KernelNodeSetParams, described(P),
        const hipKernelNodeParams *P)
SETTERS(MemcpyNode, MemcpyNodeSetParams, described(P),
        const hipMemcpy3DParms *P)
SETTERS(MemsetNode, MemsetNodeSetParams, described(P), const hipMemsetParams *P)
SETTERS(HostNode, HostNodeSetParams, described(P), const hipHostNodeParams *P)
SETTERS(MemcpyNode1D, MemcpyNodeSetParams1D,
        describe(plainCopy(Target, Source, Bytes, Kind)), void *Target,
        const void *Source, size_t Bytes, hipMemcpyKind Kind)
SETTERS(MemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol,
        describe(plainCopy(partOf(Variable, Offset, Bytes), Source, Bytes,
                           Kind)),
        const void *Variable, const void *Source, size_t Bytes, size_t Offset,
        hipMemcpyKind Kind)
SETTERS(MemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol,
        describe(plainCopy(Target, partOf(Variable, Offset, Bytes), Bytes,
                           Kind)),
        void *Target, const void *Variable, size_t Bytes, size_t Offset,
        hipMemcpyKind Kind)
SETTERS(EventRecordNode, EventRecordNodeSetEvent, RecordEvent{describe(Event)},
        hipEvent_t Event)
SETTERS(EventWaitNode, EventWaitNodeSetEvent, WaitForEvent{describe(Event)},
        hipEvent_t Event)

hipError_t hipGraphAddEmptyNode(hipGraphNode_t *Result, hipGraph_t To,
                                const hipGraphNode_t *After, size_t Count) {
  return graphAPI(
      [&] { addNode(out(Result), To, After, Count, std::monostate()); });
}

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t *Result, hipGraph_t To,
                                     const hipGraphNode_t *After, size_t Count,
                                     hipGraph_t Child) {
  return graphAPI([&] {
    addNode(out(Result), To, After, Count, childCopyOf(*graphs().get(Child)));
  });
}

template <typename T> static T &workOf(hipGraphNode_t Handle) {
  return as<T>(nodeOf(Handle).What);
}

hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t Handle,
                                       hipKernelNodeParams *P) {
  return graphAPI([&] {
    auto &[L, Function, On] = workOf<KernelWork>(Handle);
    const auto &Declared = L.Code->Signature->Arguments;
    std::vector<void *> &Addresses = nodeOf(Handle).ArgumentAddresses;
    Addresses.assign(Declared.size(), L.Arguments.data());
    for (const Kernel::Argument &A : L.Code->Arguments)
      Addresses[A.Declared - Declared.data()] = L.Arguments.data() + A.Offset;
    out(P) = {L.Block, nullptr,          const_cast<void *>(Function),
              L.Grid,  Addresses.data(), unsigned(L.SharedBytes)};
  });
}

hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t Handle,
                                       hipMemcpy3DParms *P) {
  return graphAPI([&] { out(P) = workOf<hipMemcpy3DParms>(Handle); });
}

hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t Handle,
                                       hipMemsetParams *P) {
  return graphAPI([&] {
    const auto &[To, Value, ValueBytes] = workOf<Fill>(Handle);
    out(P) = {To.Start, unsigned(ValueBytes),        To.rows(), To.RowPitch,
              Value,    To.Extent.width / ValueBytes};
  });
}

hipError_t hipGraphHostNodeGetParams(hipGraphNode_t Handle,
                                     hipHostNodeParams *P) {
  return graphAPI([&] { out(P) = workOf<hipHostNodeParams>(Handle); });
}

hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t Handle,
                                           hipEvent_t *Event) {
  return graphAPI([&] { out(Event) = workOf<RecordEvent>(Handle).Handle; });
}

hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t Handle,
                                         hipEvent_t *Event) {
  return graphAPI([&] { out(Event) = workOf<WaitForEvent>(Handle).Handle; });
}

hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t Handle,
                                          hipGraph_t *Child) {
  return graphAPI([&] { out(Child) = workOf<ChildGraph>(Handle).Handle; });
}
