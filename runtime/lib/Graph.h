// A graph is work, and edges that order it.

#ifndef GPUCC_RUNTIME_GRAPH_H
#define GPUCC_RUNTIME_GRAPH_H

#include "Lifetime.h"
#include "Work.h"

namespace gpucc::hip {

using NodeList = std::vector<hipGraphNode_t>;

struct Node {
  Work What;
  NodeList After;
  /// In a clone, the node that this is a copy of.
  hipGraphNode_t Original = nullptr;
  /// For hipGraphKernelNodeGetParams to point to.
  std::vector<void *> ArgumentAddresses;
};

struct Graph : std::enable_shared_from_this<Graph> {
  Graph() = default;
  Graph(const Graph &) = delete;
  Graph &operator=(const Graph &) = delete;
  ~Graph();

  hipGraphNode_t add(Work What, NodeList After);
  void remove(hipGraphNode_t Handle);
  /// Fails for a node of another graph.
  Node &at(hipGraphNode_t Handle);
  /// Each node after all that it depends on, and otherwise the oldest first.
  NodeList inOrder() const;
  std::shared_ptr<Graph> clone() const;

  /// Handles grow, so this is the order in which they were added.
  std::map<hipGraphNode_t, Node> Nodes;
  /// Allocations that go with the last graph that can use them.
  std::vector<std::shared_ptr<void>> Kept;
};

HandleTable<hipGraph_t, Graph> &graphs();
std::shared_ptr<Graph> graphOf(hipGraphNode_t Handle);
inline Node &nodeOf(hipGraphNode_t Handle) {
  return graphOf(Handle)->at(Handle);
}
ChildGraph childCopyOf(const Graph &Original);

/// The work of a node, which has to be of this type.
template <typename T> T &as(Work &What) {
  require(std::holds_alternative<T>(What), "the node is of another type");
  return std::get<T>(What);
}

/// What a node of an executable graph does.
Work &workIn(hipGraphExec_t Handle, hipGraphNode_t Node);

/// Guards all graphs and captures.
std::recursive_mutex &graphLock();

template <typename Callable>
hipError_t graphAPI(Callable Body,
                    const char *Function = __builtin_FUNCTION()) {
  std::lock_guard Guard(graphLock());
  return api(Body, Function);
}

} // namespace gpucc::hip

#endif
