// An OpenCL layer that takes features away from a device, for the tests.
//
//   LESSER_SVM     masks the SVM capabilities
//   LESSER_HIDE    lists extensions, features, OpenCL C and SPIR-V versions,
//   and
//                  "rounding", that a device is not to report
//   LESSER_FIRST   has those two apply only to the first device
//   LESSER_UUID    gives the device one whose bytes are all 1
//   LESSER_TRACE   prints how many allocations are announced to a kernel
//   LESSER_PICKY   refuses to announce none, as older drivers do
//   LESSER_BUILDS  prints the options of each build, and saves its module as
//                  built-<number>.spv
//
// Without system SVM, the layer ends a program that breaks a rule which a CPU
// would forgive.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>
#include <CL/cl_layer.h>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <sstream>
#include <vector>

static const cl_icd_dispatch *Next;
static cl_icd_dispatch Ours;
static cl_device_svm_capabilities AllowedSVM = ~0ULL;

namespace {

using Pointers = std::vector<const void *>;

struct State {
  std::recursive_mutex Lock;
  std::map<uintptr_t, size_t> Sizes;
  std::map<cl_kernel, Pointers> Announced;
  /// The launches that may be running, and what they have been told of.
  std::map<cl_event, Pointers> Launches;
  /// What each buffer lies over.
  std::map<cl_mem, const void *> Buffers;
  std::set<cl_event> UnsetEvents;
};

} // namespace

static State &Seen = *new State;

static void insist(bool Holds, const char *Rule) {
  if (Holds || AllowedSVM & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM)
    return;
  fprintf(stderr, "layer: %s\n", Rule);
  _Exit(2);
}

static bool hides(const char *Word) {
  const char *List = getenv("LESSER_HIDE");
  return List && strstr(List, Word);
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
  if (Query == CL_DEVICE_UUID_KHR && Value && getenv("LESSER_UUID")) {
    memset(Value, 1, Size);
    return CL_SUCCESS;
  }
  cl_int Code = Next->clGetDeviceInfo(Device, Query, Size, Value, Written);
  static _cl_device_id *const First = Device;
  if (Code != CL_SUCCESS || !Value ||
      (getenv("LESSER_FIRST") && Device != First))
    return Code;
  if (Query == CL_DEVICE_SINGLE_FP_CONFIG && hides("rounding"))
    *static_cast<cl_device_fp_config *>(Value) &=
        ~cl_bitfield(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
  if (Query == CL_DEVICE_OPENCL_C_ALL_VERSIONS && hides("CL2.0"))
    std::fill_n(static_cast<cl_name_version *>(Value),
                Size / sizeof(cl_name_version),
                cl_name_version{CL_MAKE_VERSION(3, 0, 0), "OpenCL C"});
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
  std::lock_guard Guard(Seen.Lock);
  Seen.Sizes[uintptr_t(Start)] = Size;
  return Start;
}

static void forgetFinished() {
  for (auto Launch = Seen.Launches.begin(); Launch != Seen.Launches.end();) {
    cl_int Status = CL_QUEUED;
    Next->clGetEventInfo(Launch->first, CL_EVENT_COMMAND_EXECUTION_STATUS,
                         sizeof Status, &Status, nullptr);
    if (Status > CL_COMPLETE) {
      ++Launch;
      continue;
    }
    Next->clReleaseEvent(Launch->first);
    Launch = Seen.Launches.erase(Launch);
  }
}

static void release(cl_context Context, void *Start) {
  std::lock_guard Guard(Seen.Lock);
  forgetFinished();
  for (const auto &[Event, Known] : Seen.Launches)
    insist(!std::count(Known.begin(), Known.end(), Start),
           "what is freed was announced to a launch that has not finished");
  for (const auto &[Buffer, Under] : Seen.Buffers)
    insist(Under != Start, "what is freed still has a buffer");
  insist(Seen.Sizes.erase(uintptr_t(Start)), "what is freed was not allocated");
  Next->clSVMFree(Context, Start);
}

static bool isSVM(const void *Pointer) {
  std::lock_guard Guard(Seen.Lock);
  auto After = Seen.Sizes.upper_bound(uintptr_t(Pointer));
  if (After == Seen.Sizes.begin())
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
  if (!Size && getenv("LESSER_PICKY"))
    return CL_INVALID_VALUE;
  Pointers Known(Size / sizeof(void *));
  std::copy_n(static_cast<const void *const *>(Value), Known.size(),
              Known.begin());
  insist(std::all_of(Known.begin(), Known.end(), isSVM),
         "an announced pointer is not in an allocation");
  if (getenv("LESSER_TRACE"))
    fprintf(stderr, "layer: %zu allocations are announced\n", Known.size());
  cl_int Code = Next->clSetKernelExecInfo(Kernel, What, Size, Value);
  std::lock_guard Guard(Seen.Lock);
  if (Code == CL_SUCCESS)
    Seen.Announced[Kernel] = std::move(Known);
  return Code;
}

static cl_int launch(cl_command_queue Queue, cl_kernel Kernel,
                     cl_uint Dimensions, const size_t *Offset,
                     const size_t *Global, const size_t *Local, cl_uint Count,
                     const cl_event *Waits, cl_event *Event) {
  std::lock_guard Guard(Seen.Lock);
  const Pointers &Known = Seen.Announced[Kernel];
  insist(std::all_of(Known.begin(), Known.end(), isSVM),
         "a kernel is launched with an allocation that has been freed");
  cl_int Code = Next->clEnqueueNDRangeKernel(
      Queue, Kernel, Dimensions, Offset, Global, Local, Count, Waits, Event);
  if (Code == CL_SUCCESS && Event && !Known.empty()) {
    forgetFinished();
    Next->clRetainEvent(*Event);
    Seen.Launches[*Event] = Known;
  }
  return Code;
}

static cl_mem createBuffer(cl_context Context, cl_mem_flags Flags, size_t Size,
                           void *Under, cl_int *Code) {
  std::lock_guard Guard(Seen.Lock);
  cl_mem New = Next->clCreateBuffer(Context, Flags, Size, Under, Code);
  if (Flags & CL_MEM_USE_HOST_PTR)
    Seen.Buffers[New] = Under;
  return New;
}

static cl_event createUserEvent(cl_context Context, cl_int *Code) {
  std::lock_guard Guard(Seen.Lock);
  return *Seen.UnsetEvents.insert(Next->clCreateUserEvent(Context, Code)).first;
}

static cl_int setUserEvent(cl_event Event, cl_int Status) {
  std::lock_guard Guard(Seen.Lock);
  Seen.UnsetEvents.erase(Event);
  return Next->clSetUserEventStatus(Event, Status);
}

template <auto Release, typename Handle>
static cl_int releaseObject(Handle Object) {
  std::lock_guard Guard(Seen.Lock);
  insist(Seen.UnsetEvents.empty(),
         "an object is released while a command waits for a user event");
  if constexpr (std::is_same_v<Handle, cl_mem>)
    Seen.Buffers.erase(Object);
  if constexpr (std::is_same_v<Handle, cl_kernel>)
    Seen.Announced.erase(Object);
  return (Next->*Release)(Object);
}

static cl_program createProgram(cl_context Context, const void *Module,
                                size_t Size, cl_int *Code) {
  std::lock_guard Guard(Seen.Lock);
  static unsigned Count = 0;
  if (getenv("LESSER_BUILDS"))
    std::ofstream("built-" + std::to_string(++Count) + ".spv")
        .write(static_cast<const char *>(Module), Size);
  return Next->clCreateProgramWithIL(Context, Module, Size, Code);
}

static cl_int build(cl_program Program, cl_uint Count,
                    const cl_device_id *Devices, const char *Options,
                    void (*Notify)(cl_program, void *), void *Data) {
  if (getenv("LESSER_BUILDS"))
    fprintf(stderr, "layer: built with '%s'\n", Options);
  return Next->clBuildProgram(Program, Count, Devices, Options, Notify, Data);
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
  Ours.clEnqueueNDRangeKernel = launch;
  Ours.clCreateBuffer = createBuffer;
  Ours.clCreateUserEvent = createUserEvent;
  Ours.clSetUserEventStatus = setUserEvent;
  Ours.clReleaseCommandQueue =
      releaseObject<&cl_icd_dispatch::clReleaseCommandQueue>;
  Ours.clReleaseKernel = releaseObject<&cl_icd_dispatch::clReleaseKernel>;
  Ours.clReleaseMemObject = releaseObject<&cl_icd_dispatch::clReleaseMemObject>;
  Ours.clReleaseProgram = releaseObject<&cl_icd_dispatch::clReleaseProgram>;
  Ours.clCreateProgramWithIL = createProgram;
  Ours.clBuildProgram = build;
  *Count = sizeof Ours / sizeof(void *);
  *Layer = &Ours;
  return CL_SUCCESS;
}
