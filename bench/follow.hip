// Builds a list of so many nodes, with an allocation and a launch for each, and
// frees it. Prints the processor time in seconds, without that of the start.

#include <hip/hip_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vector>

struct Node {
  Node *Next;
  int Length;
};

__global__ void prepend(Node *Head, Node *Rest) {
  *Head = {Rest, !Rest ? 1 : Rest->Next ? Rest->Next->Length + 2 : 2};
}

static bool buildList(int Length) {
  std::vector<Node *> Nodes(Length);
  Node *Head = nullptr, First = {};
  for (Node *&New : Nodes) {
    (void)hipMalloc(&New, sizeof(Node));
    prepend<<<1, 1>>>(New, Head);
    Head = New;
  }
  (void)hipMemcpy(&First, Head, sizeof First, hipMemcpyDeviceToHost);
  for (Node *Old : Nodes)
    (void)hipFree(Old);
  return hipGetLastError() == hipSuccess && First.Length == Length;
}

int main(int Count, char **Arguments) {
  if (Count != 2 || !buildList(1))
    return 1;
  clock_t Start = clock();
  if (!buildList(atoi(Arguments[1])))
    return 1;
  printf("%f\n", double(clock() - Start) / CLOCKS_PER_SEC);
}
