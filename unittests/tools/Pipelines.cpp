// Builds the pipeline of each kernel in a shader of gpucc's, as gpucc run
// would, and launches nothing. So a driver without a GPU will do.

#include "gpucc/Interface/JSON.h"
#include "gpucc/Offload/ShaderABI.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/Vulkan.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Files.h"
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
static cl::opt<uint32_t>
    Fused("fused", cl::desc("What a probe of the device would find"));
static cl::opt<std::string>
    Save("save", cl::desc("Write the module as the driver gets it"));
static cl::list<std::string> Enable(
    "enable", cl::CommaSeparated,
    cl::desc(
        "Build the module as it is, with only these features and extensions"));

/// One work-group, with buffers that all differ and images of floats.
static opencl::Launch launchOf(const FunctionInterface &Kernel) {
  opencl::Launch L;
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
  uint32_t Widths = Fused;
  for (const SpecializationConstant &C : Kernel.Constants)
    if (C.Kind == ConstantKind::FusedWidths)
      L.SpecializationConstants[C.Id].assign(reinterpret_cast<char *>(&Widths),
                                             sizeof Widths);
  return L;
}

/// Describes the shaders of a HIP program as the launcher expects, with their
/// push constants as one argument. Those that can, get hardware warps.
static void bindForHIP(KernelInterface &Interface,
                       const offload::Manifest &Manifest, bool HasWarps) {
  Parameter Pushed = {"launch", "", TypeId(Interface.Types.size())};
  Pushed.Bound = {ResourceKind::PushConstant};
  Interface.Types.push_back(
      {TypeKind::Struct, "", sizeof(offload::PushConstants)});
  Interface.IsVulkan = true;
  for (FunctionInterface &F : Interface.Functions) {
    F.Arguments = {Pushed};
    F.WorkGroupSize.clear();
    for (const offload::Kernel &K : Manifest.Kernels)
      if (K.Symbol == F.Symbol && K.HasHardwareWarps && HasWarps)
        F.SubGroupSize = Manifest.WarpSize;
    for (uint32_t I = 0; I < 3 && !F.SubGroupSize; ++I)
      F.Constants.push_back(
          {offload::WorkGroupSize + I, ConstantKind::WorkGroupSize, I});
  }
}

static bool hasSubGroupsOf(unsigned Lanes, const DeviceProfile &Device) {
  return Device.Limits.at("minSubgroupSize") <= Lanes &&
         Lanes <= Device.Limits.at("maxSubgroupSize");
}

static void chooseSharedMemoryWarps(words::Module &Code) {
  uint32_t Constant = 0;
  std::vector<words::Instruction> All = *words::instructionsOf(Code);
  for (words::Instruction I : All)
    if (spv::Op(I.opcode()) == spv::Op::OpDecorate &&
        spv::Decoration(I[2]) == spv::Decoration::SpecId &&
        I[3] == offload::HardwareWarps)
      Constant = I[1];
    else if (spv::Op(I.opcode()) == spv::Op::OpSpecConstant && I[2] == Constant)
      Code[I.Words + 3 - Code.data()] = 0;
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
  words::Module Words = toWords(M);
  const char *Named = getenv("GPUCC_DEVICE");
  vulkan::Device On =
      Check(expected(vulkan::findDevices(Named ? Named : "")))[0];
  bool HasWarps = true;
  if (M.MemoryModel[0].as<spv::AddressingModel>(0) ==
      spv::AddressingModel::PhysicalStorageBuffer64)
    for (const std::string &JSON :
         Check(expected(embeddedDocuments(offload::ManifestDocument, Words)))) {
      offload::Manifest Manifest =
          Check(expected(offload::manifestFromJSON(JSON)));
      HasWarps = hasSubGroupsOf(Manifest.WarpSize, On.Profile);
      bindForHIP(Interface, Manifest, HasWarps);
    }
  if (!Interface.IsVulkan)
    Check(createStringError(Input + " is not a Vulkan shader of gpucc's"));

  vulkan::FittedModule Code = Check(spirv::fitToDevice(M, On.Profile));
  if (!HasWarps)
    chooseSharedMemoryWarps(Code.Words);
  if (Enable.getNumOccurrences()) {
    Code.Words = Words;
    Code.Needs = {Enable.begin(), Enable.end()};
  }
  if (!Save.empty())
    Check(writeFile(Save, {reinterpret_cast<char *>(Code.Words.data()),
                           Code.Words.size() * sizeof(uint32_t)}));
  bool Found = false;
  for (const FunctionInterface *Kernel : Interface.kernels()) {
    if (!Only.empty() && Kernel->Name != Only)
      continue;
    Found = true;
    // This is where a driver prints its machine code.
    errs() << "kernel " << Kernel->Symbol << ":\n";
    vulkan::SubGroups Lanes = Check(expected(
        vulkan::build(On, Code, Interface, *Kernel, launchOf(*Kernel))));
    errs() << "sub-groups: "
           << (Lanes.Size ? std::to_string(Lanes.Size) : "usual")
           << (Lanes.AreFull ? ", full\n" : "\n");
  }
  if (!Found)
    Check(createStringError("there is no kernel '" + Only + "'"));
}
