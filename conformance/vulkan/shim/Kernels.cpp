// Programs, kernels and launches.

#include "Shim.h"
#include "gpucc/Device/Checks.h"
#include "gpucc/Interface/JSON.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/Vulkan.h"
#include "gpucc/Support/Expected.h"
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

using namespace gpucc;
using namespace shim;

namespace {

struct Program {
  std::string Source, Module;
  KernelInterface Interface;
  vulkan::FittedModule Code;
  mutable std::string Variables;
};

struct Kernel {
  const Program &Owner;
  const FunctionInterface &Interface;
  std::vector<Object> Values;
  /// For the arguments that are handles.
  std::vector<Object *> Objects;
};

cl_int fail(const std::string &Message, cl_int Status) {
  std::cerr << Message << '\n';
  return Status;
}

std::string compile(const std::string &Source, const std::string &Options) {
  const char *Compiler = getenv("OFFLINE_CL");
  std::string Folder =
      std::filesystem::temp_directory_path() / "gpucc-shim-XXXXXX";
  if (!Compiler || !mkdtemp(Folder.data()))
    return "";
  std::ofstream(Folder + "/source.cl") << Source;
  std::string Command = "unset LD_PRELOAD LD_LIBRARY_PATH; " +
                        std::string(Compiler) + " " + Options + " " + Folder +
                        "/source.cl -o " + Folder + "/out.spv";
  std::ostringstream Module;
  // NOLINTNEXTLINE(bugprone-command-processor): the variable is a command line.
  if (system(Command.c_str()) == 0)
    Module << std::ifstream(Folder + "/out.spv").rdbuf();
  std::filesystem::remove_all(Folder);
  return Module.str();
}

llvm::Error build(Program &P) {
  spirv::Module M;
  std::vector<std::string> Documents;
  if (llvm::Error E = spirv::read(P.Module).moveInto(M))
    return E;
  if (llvm::Error E = spirv::embeddedInterfaces(M).moveInto(Documents))
    return E;
  if (!Documents.empty())
    if (llvm::Error E =
            expected(interfaceFromJSON(Documents[0])).moveInto(P.Interface))
      return E;
  if (!P.Interface.IsVulkan)
    return llvm::createStringError("there is no Vulkan shader of gpucc's");
  return spirv::fitToDevice(std::move(M), device()->Profile).moveInto(P.Code);
}

} // namespace

extern "C" {

cl_program clCreateProgramWithSource(cl_context, cl_uint Count,
                                     const char **Strings,
                                     const size_t *Lengths, cl_int *Status) {
  auto *New = new Program;
  for (cl_uint I = 0; I < Count; ++I)
    New->Source += Lengths && Lengths[I] ? std::string(Strings[I], Lengths[I])
                                         : Strings[I];
  return created<cl_program>(New, Status);
}

cl_program clCreateProgramWithIL(cl_context, const void *Words, size_t Size,
                                 cl_int *Status) {
  return created<cl_program>(
      new Program{"", {static_cast<const char *>(Words), Size}}, Status);
}

cl_int clBuildProgram(cl_program Handle, cl_uint, const cl_device_id *,
                      const char *Options,
                      void(CL_CALLBACK *)(cl_program, void *), void *) {
  auto &P = *reinterpret_cast<Program *>(Handle);
  if (P.Module.empty())
    P.Module = compile(P.Source, Options ? Options : "");
  if (llvm::Error E = build(P))
    return fail(toString(std::move(E)), CL_BUILD_PROGRAM_FAILURE);
  return CL_SUCCESS;
}

/// The compiler's messages have gone to standard error.
cl_int clGetProgramBuildInfo(cl_program, cl_device_id, cl_program_build_info,
                             size_t Room, void *Value, size_t *Size) {
  if (Size)
    *Size = 1;
  std::fill_n(static_cast<char *>(Value), Value ? Room : 0, 0);
  return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program Handle, const char *Name, cl_int *Status) {
  const auto &Owner = *reinterpret_cast<Program *>(Handle);
  for (const FunctionInterface *F : Owner.Interface.kernels())
    if (size_t Count = F->declaredArguments(); F->Symbol == Name)
      return created<cl_kernel>(new Kernel{Owner, *F,
                                           std::vector<Object>(Count),
                                           std::vector<Object *>(Count)},
                                Status);
  *Status = CL_INVALID_KERNEL_NAME;
  return nullptr;
}

cl_int clSetKernelArg(cl_kernel Handle, cl_uint Index, size_t Size,
                      const void *Value) {
  auto &K = *reinterpret_cast<Kernel *>(Handle);
  if (Index >= K.Values.size())
    return CL_INVALID_ARG_INDEX;
  const Parameter &P = K.Interface.Arguments[Index];
  if (K.Owner.Interface.typeOf(P).isPlainData())
    K.Values[Index].Bytes.assign(static_cast<const char *>(Value), Size);
  else if (P.Bound->Kind == ResourceKind::Workgroup)
    K.Values[Index].LocalBytes = Size;
  else
    K.Objects[Index] = Value ? *static_cast<Object *const *>(Value) : nullptr;
  return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue, cl_kernel Handle,
                              cl_uint Dimensions, const size_t *Offset,
                              const size_t *Global, const size_t *Local,
                              cl_uint, const cl_event *, cl_event *Done) {
  const auto &K = *reinterpret_cast<Kernel *>(Handle);
  auto List = [&](const size_t *Sizes) {
    return std::vector<size_t>(Sizes, Sizes + (Sizes ? Dimensions : 0));
  };
  opencl::Launch L = {"",           K.Interface.Symbol, "", K.Values,
                      List(Global), List(Local),        {}, List(Offset)};
  L.Variables = K.Owner.Variables;
  std::map<Object *, size_t> Owners;
  for (size_t I = 0; I < L.Arguments.size(); ++I) {
    if (!K.Objects[I])
      continue;
    Object &A = L.Arguments[I] = *K.Objects[I];
    A.ReadBack = true;
    if (!Owners.emplace(K.Objects[I], I).second)
      A.SameAs = Owners[K.Objects[I]];
  }
  addChecks(K.Interface, L);
  if (Result<double> Ran = vulkan::run(*device(), K.Owner.Code,
                                       K.Owner.Interface, K.Interface, L);
      !Ran)
    return fail(Ran.failure().Message, CL_OUT_OF_RESOURCES);
  if (Result<> Clean = takeChecks(K.Owner.Interface, K.Interface, L); !Clean)
    return fail(Clean.failure().Message, CL_OUT_OF_RESOURCES);
  K.Owner.Variables = std::move(L.Variables);
  for (auto [Owner, Index] : Owners)
    Owner->Bytes = std::move(L.Arguments[Index].Bytes);
  return finished(Done);
}

cl_int clEnqueueTask(cl_command_queue Queue, cl_kernel Handle, cl_uint Count,
                     const cl_event *Before, cl_event *Done) {
  size_t One = 1;
  return clEnqueueNDRangeKernel(Queue, Handle, 1, nullptr, &One, &One, Count,
                                Before, Done);
}
}
