// An executable graph is a list of steps, in an order that the edges allow. A
// launch submits them to its stream one after another.

#include "Capture.h"
#include "Graph.h"

using namespace gpucc::hip;

namespace {

struct Step {
  hipGraphNode_t Source;
  Work What;
  /// The positions of the steps that it depends on.
  std::vector<size_t> After;
  bool IsEnabled = true;
};

struct Executable {
  explicit Executable(const Graph &G) { append(G); }
  void append(const Graph &G);
  Step &stepOf(hipGraphNode_t Handle);

  std::vector<Step> Steps;
  std::vector<std::shared_ptr<void>> Kept;
};

struct Executables : HandleTable<hipGraphExec_t, Executable> {
  Executables() : HandleTable("executable graph") {}
};

struct Submitter {
  Stream &To;

  void operator()(const KernelWork &K) const {
    if (K.On != &To.Owner)
      fail(hipErrorNotSupported, "the graph has a kernel of another device");
    To.submit(K.What);
  }
  void operator()(const Fill &F) const { To.submit(F); }
  void operator()(const ChildGraph &) const {}
  void operator()(std::monostate) const {}
  template <typename T> void operator()(const T &What) const {
    submit(What, To);
  }
};

} // namespace

/// A child's steps follow the step of its node, which does nothing.
void Executable::append(const Graph &G) {
  Kept.insert(Kept.end(), G.Kept.begin(), G.Kept.end());
  std::map<hipGraphNode_t, size_t> Positions;
  for (hipGraphNode_t Handle : G.inOrder()) {
    const Node &N = G.Nodes.at(Handle);
    const auto *Child = std::get_if<ChildGraph>(&N.What);
    Positions[Handle] = Steps.size();
    Step &New = Steps.emplace_back(Step{Handle, Child ? ChildGraph() : N.What});
    for (hipGraphNode_t Earlier : N.After)
      New.After.push_back(Positions[Earlier]);
    std::sort(New.After.begin(), New.After.end());
    if (Child)
      append(*Child->Body);
  }
}

Step &Executable::stepOf(hipGraphNode_t Handle) {
  auto Found = std::find_if(Steps.begin(), Steps.end(),
                            [&](const Step &S) { return S.Source == Handle; });
  require(Found != Steps.end(), "the graph was not made with that node");
  return *Found;
}

static Executable &executable(hipGraphExec_t Handle) {
  return *immortal<Executables>().get(Handle);
}

Work &gpucc::hip::workIn(hipGraphExec_t Handle, hipGraphNode_t Node) {
  return executable(Handle).stepOf(Node).What;
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *Handle, hipGraph_t From,
                                        unsigned long long Flags) {
  return graphAPI([&] {
    requireFlags(Flags, hipGraphInstantiateFlagAutoFreeOnLaunch |
                            hipGraphInstantiateFlagUseNodePriority);
    hipGraphExec_t &Result = out(Handle);
    Result = immortal<Executables>().add(
        std::make_shared<Executable>(*graphs().get(From)));
  });
}

hipError_t hipGraphInstantiate(hipGraphExec_t *Handle, hipGraph_t From,
                               hipGraphNode_t *Culprit, char *Log,
                               size_t LogBytes) {
  if (Culprit)
    *Culprit = nullptr;
  if (Log && LogBytes)
    *Log = 0;
  return hipGraphInstantiateWithFlags(Handle, From, 0);
}

hipError_t hipGraphExecDestroy(hipGraphExec_t Handle) {
  return graphAPI([&] { immortal<Executables>().take(Handle); });
}

hipError_t hipGraphLaunch(hipGraphExec_t Handle, hipStream_t Where) {
  return graphAPI([&] {
    const Executable &E = executable(Handle);
    std::shared_ptr<Stream> S = streamOf(Where);
    bool IsCaptured = isCaptured(*S);
    for (const Step &Each : E.Steps) {
      if (!Each.IsEnabled || std::holds_alternative<ChildGraph>(Each.What))
        continue;
      IsCaptured ? capture(*S, Each.What)
                 : std::visit(Submitter{*S}, Each.What);
    }
    for (const std::shared_ptr<void> &Object : E.Kept)
      IsCaptured ? keepInCapture(*S, Object)
                 : releaseAfter(S->submit(Marker()), Object);
  });
}

/// Each kernel was built when its node was made.
hipError_t hipGraphUpload(hipGraphExec_t Handle, hipStream_t Where) {
  return graphAPI([&] {
    executable(Handle);
    streamOf(Where);
  });
}

hipError_t hipGraphExecUpdate(hipGraphExec_t Handle, hipGraph_t From,
                              hipGraphNode_t *Culprit,
                              hipGraphExecUpdateResult *Result) {
  return graphAPI([&] {
    out(Culprit) = nullptr;
    out(Result) = hipGraphExecUpdateError;
    Executable &Old = executable(Handle), New(*graphs().get(From));
    auto Refuse = [&](hipGraphExecUpdateResult Why, hipGraphNode_t At) {
      *Result = Why;
      *Culprit = At;
      fail(hipErrorGraphExecUpdateFailure);
    };
    if (Old.Steps.size() != New.Steps.size())
      Refuse(hipGraphExecUpdateErrorTopologyChanged, nullptr);
    for (size_t I = 0; I < Old.Steps.size(); ++I) {
      Step &Before = Old.Steps[I], &Now = New.Steps[I];
      if (Before.After != Now.After)
        Refuse(hipGraphExecUpdateErrorTopologyChanged, Now.Source);
      if (Before.What.index() != Now.What.index())
        Refuse(hipGraphExecUpdateErrorNodeTypeChanged, Now.Source);
      Now.Source = Before.Source;
      Now.IsEnabled = Before.IsEnabled;
    }
    Old = std::move(New);
    *Result = hipGraphExecUpdateSuccess;
  });
}

static bool &isEnabled(hipGraphExec_t Handle, hipGraphNode_t Node) {
  Step &S = executable(Handle).stepOf(Node);
  require(S.What.index() <= hipGraphNodeTypeMemset,
          "only a kernel, a copy or a set can be disabled");
  return S.IsEnabled;
}

hipError_t hipGraphNodeSetEnabled(hipGraphExec_t Handle, hipGraphNode_t Node,
                                  unsigned IsEnabled) {
  return graphAPI([&] { isEnabled(Handle, Node) = IsEnabled; });
}

hipError_t hipGraphNodeGetEnabled(hipGraphExec_t Handle, hipGraphNode_t Node,
                                  unsigned *IsEnabled) {
  return graphAPI([&] { out(IsEnabled) = isEnabled(Handle, Node); });
}
