#include "Graph.h"
#include <set>

namespace gpucc::hip {
namespace {

struct Tables {
  HandleTable<hipGraph_t, Graph> Graphs{"graph"};
  HandleTable<hipGraphNode_t, std::weak_ptr<Graph>> Homes{"node"};
  std::recursive_mutex Lock;
};

} // namespace

HandleTable<hipGraph_t, Graph> &graphs() { return immortal<Tables>().Graphs; }

std::recursive_mutex &graphLock() { return immortal<Tables>().Lock; }

std::shared_ptr<Graph> graphOf(hipGraphNode_t Handle) {
  return immortal<Tables>().Homes.get(Handle)->lock();
}

static void dropHandles(hipGraphNode_t Handle, const Node &N) {
  immortal<Tables>().Homes.drop(Handle);
  if (const auto *Child = std::get_if<ChildGraph>(&N.What))
    graphs().drop(Child->Handle);
}

Graph::~Graph() {
  for (const auto &[Handle, N] : Nodes)
    dropHandles(Handle, N);
}

Node &Graph::at(hipGraphNode_t Handle) {
  auto Found = Nodes.find(Handle);
  require(Found != Nodes.end(), "the node is not one of this graph");
  return Found->second;
}

hipGraphNode_t Graph::add(Work What, NodeList After) {
  for (hipGraphNode_t Earlier : After)
    at(Earlier);
  require(std::set(After.begin(), After.end()).size() == After.size(),
          "a dependency is given twice");
  hipGraphNode_t Handle = immortal<Tables>().Homes.add(
      std::make_shared<std::weak_ptr<Graph>>(weak_from_this()));
  Nodes.emplace(Handle, Node{std::move(What), std::move(After)});
  return Handle;
}

void Graph::remove(hipGraphNode_t Handle) {
  dropHandles(Handle, at(Handle));
  Nodes.erase(Handle);
  for (auto &[Unused, N] : Nodes)
    N.After.erase(std::remove(N.After.begin(), N.After.end(), Handle),
                  N.After.end());
}

NodeList Graph::inOrder() const {
  std::map<hipGraphNode_t, NodeList> Next;
  std::map<hipGraphNode_t, size_t> Missing;
  std::set<hipGraphNode_t> Ready;
  for (const auto &[Handle, N] : Nodes) {
    for (hipGraphNode_t Earlier : N.After)
      Next[Earlier].push_back(Handle);
    Missing[Handle] = N.After.size();
    if (N.After.empty())
      Ready.insert(Handle);
  }
  NodeList Order;
  while (!Ready.empty()) {
    Order.push_back(Ready.extract(Ready.begin()).value());
    for (hipGraphNode_t Later : Next[Order.back()])
      if (--Missing[Later] == 0)
        Ready.insert(Later);
  }
  require(Order.size() == Nodes.size(), "the graph has a cycle");
  return Order;
}

std::shared_ptr<Graph> Graph::clone() const {
  auto New = std::make_shared<Graph>();
  New->Kept = Kept;
  std::map<hipGraphNode_t, hipGraphNode_t> Copies;
  for (const auto &[Handle, N] : Nodes) {
    const auto *Child = std::get_if<ChildGraph>(&N.What);
    Copies[Handle] = New->add(Child ? childCopyOf(*Child->Body) : N.What, {});
  }
  for (const auto &[Handle, N] : Nodes) {
    Node &Twin = New->at(Copies[Handle]);
    Twin.Original = Handle;
    for (hipGraphNode_t Earlier : N.After)
      Twin.After.push_back(Copies[Earlier]);
  }
  return New;
}

ChildGraph childCopyOf(const Graph &Original) {
  std::shared_ptr<Graph> Body = Original.clone();
  return {graphs().add(Body), Body};
}

} // namespace gpucc::hip
