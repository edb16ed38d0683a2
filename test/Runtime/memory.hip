// Allocations, copies, sets and variables, with each grade of shared memory.
//
// RUN: %compile %s -o %t
// RUN: %t %if opencl %{ system %} %else %{ adopts %} 2>&1 | FileCheck %s
// RUN: %if both %{ %discrete %t adopts 2>&1 | FileCheck %s %}
// RUN: %if opencl %{ %layer LESSER_SVM=3 %t buffer 2>&1 | FileCheck %s --check-prefixes=CHECK,BUFFER %}
// RUN: %if opencl %{ %coarse LESSER_TRACE=1 %t coarse 2>&1 | FileCheck %s --check-prefixes=CHECK,COARSE,BUFFER %}

#include "check.h"
#include <string.h>

__global__ void add(int *Values, int Amount) { Values[threadIdx.x] += Amount; }

struct Node {
  Node *Next;
  int Value;
};
__global__ void sum(const Node *List, int *Total) {
  for (*Total = 0; List; List = List->Next)
    *Total += List->Value;
}

__device__ int Table[4] = {1, 2, 3, 4};
__device__ int *Third = &Table[2];
__constant__ int Scale = 10;
__global__ void scaleThird() { *Third *= Scale; }

// This is first, so that the allocations are few.
static void indirectPointers() {
  Node *First = allocate<Node>(), *Second = allocate<Node>();
  int *Total = allocate<int>();
  Node Nodes[] = {{Second, 1}, {nullptr, 20}, {nullptr, 300}};
  OK(hipMemcpyHtoD(First, &Nodes[0], sizeof(Node)));
  OK(hipMemcpyHtoD(Second, &Nodes[1], sizeof(Node)));
  // COARSE: layer: [[#KNOWN:]] allocations are announced
  sum<<<1, 1>>>(First, Total);
  sum<<<1, 1>>>(First, Total);
  EXPECT(fetch(Total) == 21);

  Nodes[1].Next = allocate<Node>();
  OK(hipMemcpyHtoD(Second, &Nodes[1], sizeof(Node)));
  OK(hipMemcpyHtoD(Nodes[1].Next, &Nodes[2], sizeof(Node)));
  // COARSE-NEXT: layer: [[#KNOWN+1]] allocations are announced
  sum<<<1, 1>>>(First, Total);
  EXPECT(fetch(Total) == 321);
}

static void allocation() {
  size_t Before, After, Total;
  OK(hipMemGetInfo(&Before, &Total));
  char *P = allocate<char>(1000);
  OK(hipMemGetInfo(&After, &Total));
  EXPECT(uintptr_t(P) % 256 == 0 && Before - After == 1000);

  void *Start;
  size_t Size;
  OK(hipMemGetAddressRange(&Start, &Size, P + 999));
  EXPECT(Start == P && Size == 1000);
  FAILS(hipMemGetAddressRange(&Start, &Size, P + 1000), hipErrorNotFound);
  OK(hipPointerGetAttribute(&Start, HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR, P + 5));
  EXPECT(Start == P);
  hipPointerAttribute_t A;
  OK(hipPointerGetAttributes(&A, P + 5));
  EXPECT(A.type == hipMemoryTypeDevice && A.devicePointer == P + 5 && !A.hostPointer);
  OK(hipPointerGetAttributes(&A, &A));
  EXPECT(A.type == hipMemoryTypeUnregistered);

  // CHECK: gpucc: hipFree: hipErrorInvalidValue: 0x{{.*}} is not the start of an allocation, or has been freed
  FAILS(hipFree(P + 1), hipErrorInvalidValue);
  OK(hipFree(P));
  FAILS(hipFree(P), hipErrorInvalidValue);
  FAILS(hipMemcpy(P, &Size, 1, hipMemcpyHostToDevice), hipErrorInvalidValue);
  FAILS(hipMemset(P, 0, 1), hipErrorInvalidValue);
  OK(hipFree(nullptr));
  OK(hipMalloc(&P, 0));
  EXPECT(!P);
  FAILS(hipMalloc((void **)nullptr, 1), hipErrorInvalidValue);
  // CHECK: hipMalloc: hipErrorOutOfMemory: cannot allocate 18446744073709551615 bytes: the most that '{{.+}}' gives at once is
  FAILS(hipMalloc(&P, SIZE_MAX), hipErrorOutOfMemory);
  FAILS(hipMallocPitch(&P, &Size, SIZE_MAX / 2, 4), hipErrorInvalidValue);

  hipMemPool_t Pool;
  uint64_t Threshold = 1 << 20, Read;
  OK(hipDeviceGetDefaultMemPool(&Pool, 0));
  OK(hipMemPoolSetAttribute(Pool, hipMemPoolAttrReleaseThreshold, &Threshold));
  OK(hipMemPoolGetAttribute(Pool, hipMemPoolAttrReleaseThreshold, &Read));
  EXPECT(Read == Threshold);
  FAILS(hipMemPoolTrimTo(nullptr, 0), hipErrorInvalidValue);
  int *Ordered;
  OK(hipMallocAsync(&Ordered, 4096, nullptr));
  OK(hipMemsetAsync(Ordered, 0, 4096));
  add<<<1, 4>>>(Ordered, 7);
  EXPECT(fetch(Ordered + 3) == 7);
  OK(hipFreeAsync(Ordered, nullptr));
  OK(hipDeviceSynchronize());
  OK(hipMemGetInfo(&After, &Total));
  EXPECT(After == Before);
}

static void copiesAndSets() {
  int Host[8] = {0, 1, 2, 3, 4, 5, 6, 7}, *A = allocate<int>(8), *B = allocate<int>(8);
  OK(hipMemcpy(A, Host, sizeof Host, hipMemcpyDefault));
  OK(hipMemcpy(B + 1, A + 4, 16, hipMemcpyDeviceToDevice));
  OK(hipMemcpy(A + 1, A, 28, hipMemcpyDeviceToDevice));
  EXPECT(fetch(B) == 0 && fetch(B + 4) == 7 && fetch(B + 5) == 0 && fetch(A + 7) == 6);
  // CHECK: hipMemcpy: hipErrorInvalidValue: 32 bytes at offset 4 do not fit in an allocation of 32
  FAILS(hipMemcpy(A + 1, Host, sizeof Host, hipMemcpyHostToDevice), hipErrorInvalidValue);
  FAILS(hipMemcpy(A, nullptr, 4, hipMemcpyHostToDevice), hipErrorInvalidValue);
  FAILS(hipMemcpy(A, Host, 4, hipMemcpyKind(7)), hipErrorInvalidMemcpyDirection);
  OK(hipMemcpy(nullptr, nullptr, 0, hipMemcpyHostToDevice));

  OK(hipMemsetD32(A, 0x11223344, 8));
  OK(hipMemsetD16(A + 1, 0x5566, 1));
  OK(hipMemset((char *)A + 9, 0x177, 2));
  OK(hipMemcpyDtoH(Host, A, sizeof Host));
  EXPECT(Host[0] == 0x11223344 && Host[1] == 0x11225566 && Host[2] == 0x11777744);
  FAILS(hipMemsetD32(A, 0, 9), hipErrorInvalidValue);
  FAILS(hipMemsetD32((char *)A + 1, 0, 1), hipErrorInvalidValue);
}

static void pitchedMemory() {
  constexpr size_t W = 10, H = 5, D = 4;
  unsigned char Host[D][H][W], Model[D][H][W], Got[D][H][W];
  for (size_t I = 0; I < sizeof Host; ++I)
    ((unsigned char *)Host)[I] = I;
  hipExtent Whole = make_hipExtent(W, H, D);
  hipPitchedPtr A, B, OnHost = make_hipPitchedPtr(Host, W, W, H);
  OK(hipMalloc3D(&A, Whole));
  OK(hipMalloc3D(&B, Whole));
  EXPECT(A.pitch == 256 && A.xsize == W && A.ysize == H);
  auto Copy = [](hipPitchedPtr To, hipPos At, hipPitchedPtr From, hipPos Of, hipExtent E) {
    hipMemcpy3DParms P = {nullptr, Of, From, nullptr, At, To, E, hipMemcpyDefault};
    return hipMemcpy3DAsync(&P);
  };
  auto Matches = [&] {
    OK(Copy(make_hipPitchedPtr(Got, W, W, H), {}, B, {}, Whole));
    return !memcmp(Got, Model, sizeof Got);
  };

  OK(Copy(A, {}, OnHost, {}, Whole));
  OK(hipMemset3D(B, 255, Whole));
  OK(Copy(B, {1, 2, 1}, A, {3, 0, 2}, {4, 3, 2}));
  memset(Model, 255, sizeof Model);
  for (int Z = 0; Z < 2; ++Z)
    for (int Y = 0; Y < 3; ++Y)
      memcpy(&Model[1 + Z][2 + Y][1], &Host[2 + Z][Y][3], 4);
  EXPECT(Matches());

  // Within one allocation, and overlapping.
  char *Start = (char *)B.ptr;
  OK(hipMemcpy2D(Start, B.pitch, Host, W, W, H, hipMemcpyHostToDevice));
  OK(hipMemcpy2D(Start + 1, B.pitch, Start, B.pitch, 3, H, hipMemcpyDeviceToDevice));
  OK(hipMemset2D(Start + B.pitch + 8, B.pitch, 9, 2, 3));
  memcpy(Model[0], Host[0], sizeof Host[0]);
  for (size_t Y = 0; Y < H; ++Y)
    memmove(&Model[0][Y][1], Model[0][Y], 3);
  for (int Y = 1; Y < 4; ++Y)
    memset(&Model[0][Y][8], 9, 2);
  EXPECT(Matches());

  // The last row ends with the allocation, short of a whole pitch.
  char *Tight = allocate<char>(2 * 4096 + 1), Column[3] = {1, 2, 3};
  OK(hipMemcpy2D(Tight, 4096, Column, 1, 1, 3, hipMemcpyHostToDevice));
  EXPECT(fetch(Tight + 4096) == 2 && fetch(Tight + 8192) == 3);

  char *Wide = allocate<char>(100000);
  OK(hipMemset2D(Wide, 50000, 1, 40000, 2));
  EXPECT(fetch(Wide + 39999) && !fetch(Wide + 40000) && fetch(Wide + 89999) && !fetch(Wide + 90000));

  // CHECK: hipMemcpy2D: hipErrorInvalidPitchValue: a row of 11 bytes is longer than the pitch of 10
  FAILS(hipMemcpy2D(Start, B.pitch, Host, W, W + 1, 1, hipMemcpyDefault), hipErrorInvalidPitchValue);
  FAILS(Copy(B, {0, 0, 1}, A, {}, Whole), hipErrorInvalidValue);
  FAILS(Copy(B, {0, 1, 0}, A, {}, Whole), hipErrorInvalidValue);
}

static void variables() {
  int Values[4], Two = 2, *Address;
  size_t Size;
  OK(hipGetSymbolSize(&Size, HIP_SYMBOL(Table)));
  OK(hipGetSymbolAddress((void **)&Address, Table));
  scaleThird<<<1, 1>>>();
  OK(hipMemcpyToSymbol(Scale, &Two, sizeof Two));
  OK(hipMemcpyToSymbolAsync(Table, &Two, sizeof Two, 12, hipMemcpyHostToDevice));
  scaleThird<<<1, 1>>>();
  add<<<1, 1>>>(Address, 5);
  OK(hipMemcpyFromSymbol(Values, Table, sizeof Values));
  EXPECT(Size == 16 && Values[0] == 6 && Values[1] == 2 && Values[2] == 60 && Values[3] == 2);
  // CHECK: hipErrorInvalidValue: 16 bytes at offset 4 do not fit in a variable of 16
  FAILS(hipMemcpyFromSymbol(Values, Table, sizeof Values, 4), hipErrorInvalidValue);
  FAILS(hipMemcpyToSymbol(Two, &Two, sizeof Two), hipErrorInvalidSymbol);
  FAILS(hipFree(Address), hipErrorInvalidValue);

  int *Doomed = allocate<int>();
  OK(hipDeviceReset());
  FAILS(hipFree(Doomed), hipErrorInvalidValue);
  scaleThird<<<1, 1>>>();
  OK(hipMemcpyFromSymbol(Values, Table, sizeof Values));
  EXPECT(Values[0] == 1 && Values[2] == 30);
}

/// Memory that the host uses directly works in copies and sets on any device,
/// and in kernels if \p IsShared.
static void useFromBothSides(int *P, bool IsShared) {
  int *Device = allocate<int>(2), *Mapped;
  OK(hipMemsetD32Async(P, 4, 2));
  OK(hipMemcpyAsync(Device, P, 8, hipMemcpyHostToDevice));
  add<<<1, 2>>>(Device, 1);
  OK(hipMemcpyAsync(P, Device, 4, hipMemcpyDeviceToHost));
  OK(hipDeviceSynchronize());
  EXPECT(P[0] == 5 && P[1] == 4);
  if (!IsShared) {
    FAILS(hipHostGetDevicePointer(&Mapped, P, 0), hipErrorNotSupported);
    LAUNCH_FAILS(hipErrorNotSupported, add<<<1, 1>>>(P, 1));
    return;
  }
  OK(hipHostGetDevicePointer(&Mapped, P + 1, 0));
  P[1] = 30;
  add<<<1, 1>>>(Mapped, 3);
  OK(hipDeviceSynchronize());
  EXPECT(P[1] == 33);
}

static void hostMemory(bool SharesBuffers, bool SharesEverything, bool Adopts) {
  hipDeviceProp_t Properties;
  OK(hipGetDeviceProperties(&Properties, 0));
  EXPECT(Properties.managedMemory == SharesBuffers);
  EXPECT(Properties.pageableMemoryAccess == SharesEverything);

  int *P;
  unsigned Flags;
  OK(hipHostMalloc(&P, 8, hipHostMallocPortable));
  OK(hipHostGetFlags(&Flags, P));
  EXPECT(Flags == hipHostMallocPortable);
  // COARSE: hipLaunchKernel: hipErrorNotSupported: for kernels to use pinned memory needs fine-grained SVM, which '{{.+}}' lacks
  useFromBothSides(P, SharesBuffers);
  OK(hipHostFree(P));

  int Own[4];
  OK(hipHostRegister(Own, 12, hipHostRegisterDefault));
  FAILS(hipHostRegister(Own + 2, 8, 0), hipErrorHostMemoryAlreadyRegistered);
  // BUFFER: registered memory needs fine-grained system SVM
  useFromBothSides(Own, SharesEverything || Adopts);
  FAILS(hipFree(Own), hipErrorInvalidValue);
  OK(hipHostUnregister(Own));
  FAILS(hipHostUnregister(Own), hipErrorHostMemoryNotRegistered);

  // COARSE: hipMallocManaged: hipErrorNotSupported: managed memory needs fine-grained SVM
  if (!SharesBuffers)
    return FAILS(hipMallocManaged(&P, 8), hipErrorNotSupported);
  OK(hipMallocManaged(&P, 8));
  hipPointerAttribute_t A;
  OK(hipPointerGetAttributes(&A, P));
  EXPECT(A.type == hipMemoryTypeManaged && A.isManaged && A.hostPointer == P);
  OK(hipMemAdvise(P, 8, hipMemAdviseSetPreferredLocation, hipCpuDeviceId));
  OK(hipMemPrefetchAsync(P, 8, 0));
  FAILS(hipMemPrefetchAsync(P, 9, 0), hipErrorInvalidValue);
  FAILS(hipMemPrefetchAsync(P, 8, 99), hipErrorInvalidDevice);
  useFromBothSides(P, true);
  OK(hipFree(P));
}

int main(int, char **Arguments) {
  indirectPointers();
  allocation();
  copiesAndSets();
  pitchedMemory();
  variables();
  hostMemory(strcmp(Arguments[1], "coarse"), !strcmp(Arguments[1], "system"),
             !strcmp(Arguments[1], "adopts"));
  OK(hipGetLastError());
  // CHECK: passed
  fputs("passed\n", stderr);
}
