// Graphs, and their edges.

#include "Graph.h"

using namespace gpucc::hip;

hipError_t hipGraphCreate(hipGraph_t *Handle, unsigned Flags) {
  return graphAPI([&] {
    requireFlags(Flags, 0);
    hipGraph_t &Result = out(Handle);
    Result = graphs().add(std::make_shared<Graph>());
  });
}

hipError_t hipGraphDestroy(hipGraph_t Handle) {
  return graphAPI([&] { graphs().take(Handle); });
}

hipError_t hipGraphClone(hipGraph_t *Handle, hipGraph_t Original) {
  return graphAPI([&] {
    hipGraph_t &Result = out(Handle);
    Result = graphs().add(graphs().get(Original)->clone());
  });
}

template <typename Predicate>
static NodeList nodesWhere(const Graph &G, Predicate Holds) {
  NodeList Found;
  for (const auto &[Handle, N] : G.Nodes)
    if (Holds(N))
      Found.push_back(Handle);
  return Found;
}

hipError_t hipGraphNodeFindInClone(hipGraphNode_t *Result,
                                   hipGraphNode_t Original, hipGraph_t Clone) {
  return graphAPI([&] {
    NodeList Found = nodesWhere(*graphs().get(Clone), [&](const Node &N) {
      return Original && N.Original == Original;
    });
    require(!Found.empty(), "the graph has no copy of that node");
    out(Result) = Found[0];
  });
}

/// Changes all the edges or none.
static void changeEdges(hipGraph_t Handle, const hipGraphNode_t *From,
                        const hipGraphNode_t *To, size_t Count, bool Adds) {
  std::shared_ptr<Graph> G = graphs().get(Handle);
  require(!Count || (From && To), "the list of nodes is null");
  std::map<hipGraphNode_t, NodeList> Changed;
  for (size_t I = 0; I < Count; ++I) {
    require(&G->at(From[I]) != &G->at(To[I]), "a node cannot follow itself");
    NodeList &After =
        Changed.try_emplace(To[I], G->at(To[I]).After).first->second;
    auto Edge = std::find(After.begin(), After.end(), From[I]);
    require((Edge == After.end()) == Adds,
            Adds ? "the edge is there already" : "there is no such edge");
    Adds ? After.insert(Edge, From[I]) : After.erase(Edge);
  }
  for (auto &[Later, After] : Changed)
    G->at(Later).After = std::move(After);
}

hipError_t hipGraphAddDependencies(hipGraph_t Handle,
                                   const hipGraphNode_t *From,
                                   const hipGraphNode_t *To, size_t Count) {
  return graphAPI([&] { changeEdges(Handle, From, To, Count, true); });
}

hipError_t hipGraphRemoveDependencies(hipGraph_t Handle,
                                      const hipGraphNode_t *From,
                                      const hipGraphNode_t *To, size_t Count) {
  return graphAPI([&] { changeEdges(Handle, From, To, Count, false); });
}

/// Without a list, gives only the count. One that is too long ends in nulls.
static void give(const NodeList &All, hipGraphNode_t *List, size_t &Count) {
  for (size_t I = 0; List && I < Count; ++I)
    List[I] = I < All.size() ? All[I] : nullptr;
  Count = List ? std::min(Count, All.size()) : All.size();
}

hipError_t hipGraphGetNodes(hipGraph_t Handle, hipGraphNode_t *List,
                            size_t *Count) {
  return graphAPI([&] {
    give(nodesWhere(*graphs().get(Handle), [](const Node &) { return true; }),
         List, out(Count));
  });
}

hipError_t hipGraphGetRootNodes(hipGraph_t Handle, hipGraphNode_t *List,
                                size_t *Count) {
  return graphAPI([&] {
    give(nodesWhere(*graphs().get(Handle),
                    [](const Node &N) { return N.After.empty(); }),
         List, out(Count));
  });
}

hipError_t hipGraphGetEdges(hipGraph_t Handle, hipGraphNode_t *From,
                            hipGraphNode_t *To, size_t *Count) {
  return graphAPI([&] {
    require(!From == !To, "give both lists or neither");
    NodeList Earlier, Later;
    for (const auto &[Each, N] : graphs().get(Handle)->Nodes) {
      Earlier.insert(Earlier.end(), N.After.begin(), N.After.end());
      Later.resize(Earlier.size(), Each);
    }
    size_t Room = out(Count);
    give(Earlier, From, Room);
    give(Later, To, *Count);
  });
}

hipError_t hipGraphNodeGetDependencies(hipGraphNode_t Handle,
                                       hipGraphNode_t *List, size_t *Count) {
  return graphAPI([&] { give(nodeOf(Handle).After, List, out(Count)); });
}

hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t Handle,
                                         hipGraphNode_t *List, size_t *Count) {
  return graphAPI([&] {
    auto Follows = [&](const Node &N) {
      return std::count(N.After.begin(), N.After.end(), Handle);
    };
    give(nodesWhere(*graphOf(Handle), Follows), List, out(Count));
  });
}

hipError_t hipGraphNodeGetType(hipGraphNode_t Handle, hipGraphNodeType *Type) {
  return graphAPI(
      [&] { out(Type) = hipGraphNodeType(nodeOf(Handle).What.index()); });
}

hipError_t hipGraphDestroyNode(hipGraphNode_t Handle) {
  return graphAPI([&] { graphOf(Handle)->remove(Handle); });
}
