// Memory on a device that has an address space of its own.
//
// REQUIRES: lavapipe
// RUN: %compile --offload-arch=vulkan %s -o %t
// RUN: %lavapipe %t copies
// RUN: %discrete %t copies

// There are three ways to give the host's mapping the device's address.
// RUN: %lavapipe %t unified
// RUN: %discrete DISCRETE_HIDE=VK_EXT_external_memory_host %t unified
// RUN: %discrete DISCRETE_HIDE=VK_EXT_map_memory_placed %t unified

// Without any, pinned memory has two addresses, and there is no managed memory.
// RUN: %discrete DISCRETE_ADDRESSES=high %t apart 2>&1 | FileCheck %s --check-prefix=APART
// RUN: %discrete DISCRETE_HIDE="VK_EXT_map_memory_placed VK_EXT_external_memory_host" %t apart 2>&1 | FileCheck %s --check-prefix=APART
// APART: hipMallocManaged: hipErrorNotSupported: managed memory needs a way to give memory one address on host and device, which 'Discrete GPU' lacks
// APART: hipErrorNotSupported: 'follow' is given the host's address of memory that holds pointers

// RUN: %discrete %t registered
// RUN: %discrete DISCRETE_HIDE=VK_EXT_external_memory_host %t unmapped 2>&1 | FileCheck %s --check-prefix=UNMAPPED
// RUN: %discrete DISCRETE_FAIL="vkGetMemoryHostPointerPropertiesEXT 1 -1000072003" %t unmapped 2>&1 | FileCheck %s --check-prefix=UNMAPPED
// UNMAPPED: hipErrorNotSupported: for kernels to use registered memory needs a way to import it (VK_EXT_external_memory_host)

// An address that the host uses is never given out.
// RUN: %discrete %t distinct
// RUN: %discrete DISCRETE_TAKEN=100000000 %t distinct
// RUN: %fails %discrete DISCRETE_TAKEN=100000000000 %t distinct | FileCheck %s --check-prefix=TAKEN
// TAKEN: hipErrorOutOfMemory: the driver gives only addresses at which the host has memory
// RUN: %fails %discrete DISCRETE_ADDRESSES=tagged %t distinct | FileCheck %s --check-prefix=TAGGED
// TAGGED: hipErrorOutOfMemory: the driver has given the address 0x40{{.+}}, which a kernel would take for shared or private memory

// RUN: %discrete %t large
// RUN: %discrete DISCRETE_MEMORY=41943040 %t exhausted 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: hipMalloc: hipErrorOutOfMemory: cannot allocate 1000000 bytes: the driver refused

#include "check.h"
#include <algorithm>
#include <map>
#include <numeric>
#include <string.h>
#include <string>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

__global__ void add(int *Values, int Amount) { Values[threadIdx.x] += Amount; }
__global__ void follow(int **Pointer) { ++*(*Pointer)++; }

struct Views {
  char Tag;
  struct {
    int *Begin, *End;
  } Of[2];
};
__global__ void measure(Views V) {
  for (auto View : V.Of)
    *View.Begin = View.End - View.Begin;
}

/// Each is larger than both staging buffers, and their chunks end within rows.
static void largeCopies() {
  constexpr size_t Width = 3001, Pitch = 3100, Rows = 3000;
  std::vector<unsigned char> Sent(Pitch * Rows), Got(Sent.size());
  for (size_t I = 0; I < Sent.size(); ++I)
    Sent[I] = I % 251;
  auto *Device = allocate<unsigned char>(Sent.size());
  OK(hipMemcpyHtoD(Device, Sent.data(), Sent.size()));
  OK(hipMemcpyDtoH(Got.data(), Device, Got.size()));
  EXPECT(Got == Sent);

  OK(hipMemcpy2D(Device + 1, Width + 7, Sent.data(), Pitch, Width, Rows, hipMemcpyHostToDevice));
  OK(hipMemcpy2D(Got.data(), Width, Device + 1, Width + 7, Width, Rows, hipMemcpyDeviceToHost));
  for (size_t Y = 0; Y < Rows; ++Y)
    EXPECT(!memcmp(&Got[Y * Width], &Sent[Y * Pitch], Width));
}

static void unalignedFills() {
  char *Device = allocate<char>(16), Got[16];
  for (int Start = 0; Start < 4; ++Start)
    for (int Size = 1; Size < 10; ++Size) {
      OK(hipMemsetAsync(Device, 0, 16));
      OK(hipMemsetAsync(Device + Start, 7, Size));
      OK(hipMemcpyDtoH(Got, Device, 16));
      for (int I = 0; I < 16; ++I)
        EXPECT(Got[I] == (I >= Start && I < Start + Size ? 7 : 0));
    }
  OK(hipMemsetD16(Device + 2, 0x0201, 4));
  OK(hipMemcpyDtoH(Got, Device, 16));
  EXPECT(!memcmp(Got, "\0\0\1\2\1\2\1\2\1\2\7\7\0", 13));
}

static void unified() {
  int *Values, **Pointer;
  OK(hipHostMalloc(&Values, 8));
  OK(hipMallocManaged(&Pointer, 100 << 20));
  *(*Pointer = Values) = 4;
  follow<<<1, 1>>>(Pointer);
  OK(hipDeviceSynchronize());
  EXPECT(Values[0] == 5 && *Pointer == Values + 1);
  OK(hipFree(Pointer));
}

static void twoAddresses(int *Host) {
  int *Mapped;
  OK(hipHostGetDevicePointer(&Mapped, Host + 1, 0));
  hipPointerAttribute_t A;
  OK(hipPointerGetAttributes(&A, Mapped + 1));
  EXPECT(Mapped != Host + 1 && A.hostPointer == Host + 2 && A.devicePointer == Mapped + 1);

  // An argument may have either, and so may a copy.
  measure<<<1, 1>>>({0, {{Host, Host + 4}, {Mapped, Host + 3}}});
  add<<<1, 2>>>(Host, 10);
  OK(hipMemsetD32Async(Mapped + 1, 30, 2));
  int **Stored = allocate<int *>(), *Last = Mapped + 2;
  OK(hipMemcpyHtoD(Stored, &Last, sizeof Last));
  follow<<<1, 1>>>(Stored);
  EXPECT(fetch(Last) == 31 && Host[0] == 14 && Host[1] == 12 && Host[2] == 30);
  FAILS(hipFree(Mapped - 1), hipErrorInvalidValue);
}

static void apart() {
  hipDeviceProp_t P;
  OK(hipGetDeviceProperties(&P, 0));
  EXPECT(P.canMapHostMemory && !P.managedMemory && !P.unifiedAddressing && !P.integrated);
  int *Host;
  FAILS(hipMallocManaged(&Host, 4), hipErrorNotSupported);
  OK(hipHostMalloc(&Host, 16, hipHostMallocMapped));
  twoAddresses(Host);
  LAUNCH_FAILS(hipErrorNotSupported, follow<<<1, 1>>>((int **)Host));
  OK(hipHostFree(Host));
}

static void registered() {
  // They share a page.
  alignas(64) static int Own[8];
  OK(hipHostRegister(Own, 16, hipHostRegisterMapped));
  OK(hipHostRegister(Own + 4, 16, hipHostRegisterMapped));
  twoAddresses(Own);
  OK(hipHostUnregister(Own));
  twoAddresses(Own + 4);
}

static void unmapped() {
  int Own[2] = {1, 2}, *Device = allocate<int>(2);
  FAILS(hipHostRegister(Own, 8, hipHostRegisterMapped), hipErrorNotSupported);
  OK(hipHostRegister(Own, 8, 0));
  LAUNCH_FAILS(hipErrorNotSupported, add<<<1, 1>>>(Own, 1));
  for (int Round = 0; Round < 2; ++Round) {
    OK(hipMemcpyHtoDAsync(Device, Own, 8, nullptr));
    add<<<1, 2>>>(Device, 10);
    OK(hipMemcpyDtoHAsync(Own, Device, 8, nullptr));
  }
  OK(hipDeviceSynchronize());
  EXPECT(Own[0] == 21 && Own[1] == 22);
}

static void distinct() {
  int *Device = allocate<int>(), Pipe[2];
  add<<<1, 1>>>(Device, 3);
  EXPECT(fetch(Device) == 3);
  // The host has nothing there, and can get nothing there.
  EXPECT(pipe(Pipe) == 0 && write(Pipe[1], Device, 1) < 0);
  void *Page = (void *)(uintptr_t(Device) & -4096);
  EXPECT(mmap(Page, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != Page);
}

__global__ void mark(char *Bytes, size_t At, char Value) { Bytes[At] = Value; }
__global__ void look(const char *Bytes, size_t At, int *Out) { *Out = Bytes[At]; }

static void large() {
  constexpr size_t Far = size_t(1) << 32;
  char *Bytes;
  int *Out = allocate<int>(2);
  OK(hipMalloc(&Bytes, Far + 8));
  mark<<<1, 1>>>(Bytes, Far + 7, 1);
  mark<<<1, 1>>>(Bytes, 7, 2);
  look<<<1, 1>>>(Bytes + Far, 7, Out);
  look<<<1, 1>>>(Bytes + Far + 7, -Far, Out + 1);
  EXPECT(fetch(Out) == 1 && fetch(Out + 1) == 2);
}

static void exhausted() {
  std::vector<char *> All;
  for (char *Next; hipMalloc(&Next, 1000000) == hipSuccess;)
    All.push_back(Next);
  GIVES(hipGetLastError(), hipErrorOutOfMemory);
  EXPECT(All.size() >= 40 && All.size() <= 42);
  // Gaps are joined on both sides, and empty blocks go back to the driver.
  for (int Odd : {0, 1})
    for (size_t I = Odd; I < All.size(); I += 2)
      OK(hipFree(All[I]));
  OK(hipFree(allocate<char>(41000000)));
}

int main(int, char **Arguments) {
  std::map<std::string, void (*)()> Parts = {
      {"copies", [] { largeCopies(), unalignedFills(); }},
      {"unified", unified}, {"apart", apart}, {"registered", registered},
      {"unmapped", unmapped}, {"distinct", distinct}, {"large", large},
      {"exhausted", exhausted}};
  Parts.at(Arguments[1])();
  OK(hipGetLastError());
}
