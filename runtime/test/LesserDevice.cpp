// An OpenCL layer that takes features away from a device, for the tests.
//
// LESSER_SVM masks the SVM capabilities, and LESSER_HIDE lists extensions,
// features and SPIR-V versions that the device is not to report. Without system
// SVM, the layer ends a program that breaks a rule which a CPU would forgive.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <sstream>

static const cl_icd_dispatch *Next;
static cl_icd_dispatch Ours;
static cl_device_svm_capabilities AllowedSVM = ~0ULL;
static std::mutex Lock;
static auto &Sizes = *new std::map<uintptr_t, size_t>;

static void insist(bool Holds, const char *Rule) {
  if (Holds || AllowedSVM & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM)
    return;
  fprintf(stderr, "layer: %s\n", Rule);
  _Exit(2);
}

static void hideWords(char *Start, char *End) {
  const char *List = getenv("LESSER_HIDE");
  std::istringstream Words(List ? List : "");
  for (std::string Word; Words >> Word;)
    for (char *At = Start;
         (At = std::search(At, End, Word.begin(), Word.end())) != End;)
      *At = '?';
}

static cl_int getDeviceInfo(cl_device_id Device, cl_device_info Query,
                            size_t Size, void *Value, size_t *Written) {
  cl_int Code = Next->clGetDeviceInfo(Device, Query, Size, Value, Written);
  if (Code != CL_SUCCESS || !Value)
    return Code;
  if (Query == CL_DEVICE_SVM_CAPABILITIES)
    *static_cast<cl_device_svm_capabilities *>(Value) &= AllowedSVM;
  if (Query == CL_DEVICE_EXTENSIONS || Query == CL_DEVICE_IL_VERSION ||
      Query == CL_DEVICE_OPENCL_C_FEATURES)
    hideWords(static_cast<char *>(Value), static_cast<char *>(Value) + Size);
  return Code;
}

static void *allocate(cl_context Context, cl_svm_mem_flags Flags, size_t Size,
                      cl_uint Alignment) {
  insist(!(Flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) ||
             AllowedSVM & CL_DEVICE_SVM_FINE_GRAIN_BUFFER,
         "there is no fine-grained SVM");
  void *Start = Next->clSVMAlloc(Context, Flags, Size, Alignment);
  std::lock_guard Guard(Lock);
  Sizes[uintptr_t(Start)] = Size;
  return Start;
}

static void release(cl_context Context, void *Start) {
  std::lock_guard Guard(Lock);
  insist(Sizes.erase(uintptr_t(Start)), "what is freed was not allocated");
  Next->clSVMFree(Context, Start);
}

static bool isSVM(const void *Pointer) {
  std::lock_guard Guard(Lock);
  auto After = Sizes.upper_bound(uintptr_t(Pointer));
  if (After == Sizes.begin())
    return false;
  auto [Start, Size] = *std::prev(After);
  return uintptr_t(Pointer) - Start < Size;
}

static cl_int setPointer(cl_kernel Kernel, cl_uint Index, const void *Pointer) {
  insist(!Pointer || isSVM(Pointer), "an argument is not in an allocation");
  return Next->clSetKernelArgSVMPointer(Kernel, Index, Pointer);
}

static cl_int announce(cl_kernel Kernel, cl_kernel_exec_info What, size_t Size,
                       const void *Value) {
  const auto *Pointers = static_cast<const void *const *>(Value);
  size_t Count = Size / sizeof *Pointers;
  insist(std::all_of(Pointers, Pointers + Count, isSVM),
         "an announced pointer is not in an allocation");
  if (getenv("LESSER_TRACE"))
    fprintf(stderr, "layer: %zu allocations are announced\n", Count);
  return Next->clSetKernelExecInfo(Kernel, What, Size, Value);
}

cl_int clGetLayerInfo(cl_layer_info Query, size_t, void *Value,
                      size_t *Written) {
  if (Query != CL_LAYER_API_VERSION)
    return CL_INVALID_VALUE;
  if (Value)
    *static_cast<cl_layer_api_version *>(Value) = CL_LAYER_API_VERSION_100;
  if (Written)
    *Written = sizeof(cl_layer_api_version);
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint, const cl_icd_dispatch *Target, cl_uint *Count,
                   const cl_icd_dispatch **Layer) {
  if (const char *Mask = getenv("LESSER_SVM"))
    AllowedSVM = strtoul(Mask, nullptr, 0);
  Next = Target;
  Ours.clGetDeviceInfo = getDeviceInfo;
  Ours.clSVMAlloc = allocate;
  Ours.clSVMFree = release;
  Ours.clSetKernelArgSVMPointer = setPointer;
  Ours.clSetKernelExecInfo = announce;
  *Count = sizeof Ours / sizeof(void *);
  *Layer = &Ours;
  return CL_SUCCESS;
}
