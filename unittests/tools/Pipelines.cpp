// Builds the pipeline of each kernel in a shader of gpucc's, as gpucc run
// would, and launches nothing. So a driver without a GPU will do.

#include "gpucc/Device/Vulkan.h"
#include "gpucc/Interface/JSON.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/Support/Expected.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace gpucc;

static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("FILE.spv"));
static cl::opt<std::string> Only("kernel", cl::desc("Build only this kernel"));
static cl::list<unsigned>
    Local("local", cl::CommaSeparated,
          cl::desc("The work-group size, unless a kernel requires one"));

/// One work-group, with buffers that all differ and images of floats.
static opencl::Launch launchOf(StringRef Module,
                               const FunctionInterface &Kernel) {
  opencl::Launch L = {Module.str(), Kernel.Symbol};
  if (!Kernel.WorkGroupSize.empty())
    L.Local.assign(Kernel.WorkGroupSize.begin(), Kernel.WorkGroupSize.end());
  else if (!Local.empty())
    L.Local.assign(Local.begin(), Local.end());
  else
    L.Local = {64, 2, 2};
  L.Global = L.Local;
  for (const Parameter &P : Kernel.Arguments) {
    opencl::Argument &A = L.Arguments.emplace_back();
    A.Bytes.resize(1);
    A.ImageFormat = {CL_RGBA, CL_FLOAT};
    A.LocalBytes = P.Bound->Kind == ResourceKind::Workgroup ? 1024 : 0;
  }
  return L;
}

int main(int Count, char **Arguments) {
  cl::ParseCommandLineOptions(Count, Arguments);
  ExitOnError Check("gpucc-pipelines: error: ");
  auto File = Check(errorOrToExpected(MemoryBuffer::getFile(Input)));
  spirv::Module M = Check(spirv::read(File->getBuffer()));
  std::vector<std::string> Documents = Check(spirv::embeddedInterfaces(M));
  KernelInterface Interface;
  if (!Documents.empty())
    Interface = Check(expected(interfaceFromJSON(Documents[0])));
  if (!Interface.IsVulkan)
    Check(createStringError(Input + " is not a Vulkan shader of gpucc's"));

  vulkan::Device On = Check(expected(vulkan::findDevices("")))[0];
  bool Found = false;
  for (const FunctionInterface *Kernel : Interface.kernels()) {
    if (!Only.empty() && Kernel->Name != Only)
      continue;
    Found = true;
    // This is where a driver prints its machine code.
    errs() << "kernel " << Kernel->Symbol << ":\n";
    if (Result<> Built = vulkan::build(On, Interface, *Kernel,
                                       launchOf(File->getBuffer(), *Kernel));
        !Built)
      Check(createStringError(Built.failure().Message));
  }
  if (!Found)
    Check(createStringError("there is no kernel '" + Only + "'"));
}
