#include "gpucc/Device/Launch.h"
#include "gpucc/Device/Quirks.h"
#include <algorithm>
#include <cmath>
#include <functional>

namespace gpucc::opencl {
namespace {

class Launcher {
public:
  Launcher(const Device &On, Launch &What) : CL(*On.CL), On(On), What(What) {}
  Launcher(const Launcher &) = delete;
  Launcher &operator=(const Launcher &) = delete;
  ~Launcher() {
    for (auto Release = Releases.rbegin(); Release != Releases.rend();
         ++Release)
      (*Release)();
  }

  Result<double> run();

private:
  /// Each of these returns false, and leaves a message, on failure.
  bool check(const std::string &Action);
  bool build();
  bool bind(cl_uint Index, Argument &A);
  cl_mem createImage(Argument &A);
  bool readBack(cl_mem Memory, Argument &A);
  bool enqueue(double &Fastest);

  template <typename T> T own(T Handle, cl_int (*Release)(T)) {
    if (Handle)
      Releases.emplace_back([=] { Release(Handle); });
    return Handle;
  }
  cl_mem createBuffer(Argument &A) {
    return own(CL.clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, A.Bytes.size(),
                                 A.Bytes.data(), &Status),
               CL.clReleaseMemObject);
  }

  const API &CL;
  const Device &On;
  Launch &What;
  cl_int Status = CL_SUCCESS;
  std::string Message;
  cl_context Context = nullptr;
  cl_command_queue Queue = nullptr;
  cl_kernel Kernel = nullptr;
  std::vector<cl_mem> Memories;
  std::vector<std::function<void()>> Releases;
};

} // namespace

bool Launcher::check(const std::string &Action) {
  if (Status != CL_SUCCESS)
    Message =
        "cannot " + Action + " on '" + On.Name + "': " + errorName(Status);
  return Status == CL_SUCCESS;
}

bool Launcher::build() {
  setUpRuntime(On);
  Context =
      own(CL.clCreateContext(nullptr, 1, &On.Handle, nullptr, nullptr, &Status),
          CL.clReleaseContext);
  if (!check("create a context"))
    return false;
  Queue = own(CL.clCreateCommandQueue(Context, On.Handle,
                                      CL_QUEUE_PROFILING_ENABLE, &Status),
              CL.clReleaseCommandQueue);
  if (!check("create a queue"))
    return false;
  words::Module Words = adaptModule(On, words::fromBytes(What.Module));
  cl_program Program =
      own(CL.clCreateProgramWithIL(Context, Words.data(),
                                   Words.size() * sizeof(uint32_t), &Status),
          CL.clReleaseProgram);
  if (!check("load the module"))
    return false;
  for (const auto &[Id, Value] : What.SpecializationConstants) {
    Status = CL.clSetProgramSpecializationConstant(Program, Id, Value.size(),
                                                   Value.data());
    if (!check("set specialisation constant " + std::to_string(Id)))
      return false;
  }
  Status = CL.clBuildProgram(Program, 1, &On.Handle, What.BuildOptions.c_str(),
                             nullptr, nullptr);
  if (!check("build the module")) {
    Message += "\n" + buildLog(On, Program);
    return false;
  }
  Kernel = own(CL.clCreateKernel(Program, What.Kernel.c_str(), &Status),
               CL.clReleaseKernel);
  return check("create the kernel");
}

cl_mem Launcher::createImage(Argument &A) {
  cl_image_desc Shape = {};
  Shape.image_type = A.ImageType;
  Shape.image_width = A.Extent[0];
  Shape.image_height = A.Extent[1];
  Shape.image_depth = A.Extent[2];
  Shape.image_array_size =
      A.Extent[A.ImageType == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2];
  bool OverBuffer = A.ImageType == CL_MEM_OBJECT_IMAGE1D_BUFFER;
  if (OverBuffer)
    Shape.buffer = createBuffer(A);
  return own(CL.clCreateImage(Context, OverBuffer ? 0 : CL_MEM_COPY_HOST_PTR,
                              &A.ImageFormat, &Shape,
                              OverBuffer ? nullptr : A.Bytes.data(), &Status),
             CL.clReleaseMemObject);
}

bool Launcher::bind(cl_uint Index, Argument &A) {
  cl_mem &Memory = Memories.emplace_back();
  cl_sampler Sampler = nullptr;
  size_t Size = sizeof(void *);
  const void *Value = static_cast<const void *>(&Memory);
  switch (A.Kind) {
  case Argument::Value:
    Size = A.Bytes.size();
    Value = A.Bytes.data();
    break;
  case Argument::Local:
    Size = A.LocalBytes;
    Value = nullptr;
    break;
  case Argument::Buffer:
    // An empty buffer is a null pointer.
    Memory = A.SameAs          ? Memories[*A.SameAs]
             : A.Bytes.empty() ? nullptr
                               : createBuffer(A);
    break;
  case Argument::Image:
    Memory = createImage(A);
    break;
  case Argument::Sampler:
    Sampler = own(CL.clCreateSampler(Context, A.NormalizedCoordinates,
                                     A.Addressing, A.Filter, &Status),
                  CL.clReleaseSampler);
    Value = static_cast<const void *>(&Sampler);
    break;
  }
  if (Status == CL_SUCCESS)
    Status = CL.clSetKernelArg(Kernel, Index, Size, Value);
  return check("pass '" + A.Name + "'");
}

bool Launcher::readBack(cl_mem Memory, Argument &A) {
  if (!A.ReadBack || !Memory)
    return true;
  const size_t Origin[3] = {};
  if (A.SameAs)
    A.Bytes.resize(What.Arguments[*A.SameAs].Bytes.size());
  Status =
      A.Kind == Argument::Image
          ? CL.clEnqueueReadImage(Queue, Memory, CL_TRUE, Origin,
                                  A.Extent.data(), 0, 0, A.Bytes.data(), 0,
                                  nullptr, nullptr)
          : CL.clEnqueueReadBuffer(Queue, Memory, CL_TRUE, 0, A.Bytes.size(),
                                   A.Bytes.data(), 0, nullptr, nullptr);
  return check("read '" + A.Name + "' back");
}

bool Launcher::enqueue(double &Fastest) {
  auto OrNull = [](const std::vector<size_t> &Size) {
    return Size.empty() ? nullptr : Size.data();
  };
  cl_event Done = nullptr;
  Status = CL.clEnqueueNDRangeKernel(Queue, Kernel, What.Global.size(),
                                     OrNull(What.Offset), What.Global.data(),
                                     OrNull(What.Local), 0, nullptr, &Done);
  own(Done, CL.clReleaseEvent);
  if (Status == CL_SUCCESS)
    Status = CL.clFinish(Queue);
  if (!check("run the kernel"))
    return false;
  cl_ulong Start = 0, End = 0;
  CL.clGetEventProfilingInfo(Done, CL_PROFILING_COMMAND_START, sizeof Start,
                             &Start, nullptr);
  CL.clGetEventProfilingInfo(Done, CL_PROFILING_COMMAND_END, sizeof End, &End,
                             nullptr);
  Fastest = std::min(Fastest, static_cast<double>(End - Start) * 1e-9);
  return true;
}

Result<double> Launcher::run() {
  if (!build())
    return Failure{Message};
  for (cl_uint I = 0; I < What.Arguments.size(); ++I)
    if (!bind(I, What.Arguments[I]))
      return Failure{Message};
  double Seconds = HUGE_VAL;
  for (unsigned I = 0; I < What.Repeats; ++I)
    if (!enqueue(Seconds))
      return Failure{Message};
  for (size_t I = 0; I < What.Arguments.size(); ++I)
    if (!readBack(Memories[I], What.Arguments[I]))
      return Failure{Message};
  return Seconds;
}

Result<double> run(const Device &On, Launch &What) {
  return Launcher(On, What).run();
}

} // namespace gpucc::opencl
