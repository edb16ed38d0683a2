// AMD's GPUs: objects, and code objects.

#include "CheckObjects.h"
#include "Targets.h"
#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/AMDGPU/CodeObject.h"
#include "gpucc/CodeGen/InterfaceMetadata.h"
#include "gpucc/SPIRV/Features.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Installation.h"
#include "gpucc/Transforms/HIP.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;

namespace gpucc {
namespace {

class AMDGPUTarget final : public DeviceTarget {
public:
  explicit AMDGPUTarget(const TargetID &ID) : DeviceTarget(ID) {
    HasLaunchBounds = HasProcessors = true;
  }

private:
  void showSteps(const Job &J) const override;
  Flags offloadFlags(const Job &J) const override {
    return {"--target=" + J.Opts.HostTriple, "--offload-arch=" + ID.Processor};
  }
  OpenCLFeatures features(unsigned Language, bool ShowAll) const override;

  Error loadSPIRV(Attempt &, const Input &, Unit &) override {
    return createStringError(
        "a SPIR-V module cannot go into an AMDGPU code object");
  }
  Error loadObject(Attempt &A, const Input &In, StringRef Bitcode,
                   Unit &U) override;
  void beforeLinking(Attempt &A, Module &M) const override {
    A.passesFor(M).run(OutlineCalledKernelsPass());
  }
  void afterLinking(Attempt &A, Module &M) const override {
    A.passesFor(M).run(OutlineCalledKernelsPass());
  }
  std::string emit(Attempt &A, Unit &Program) override;
  /// A code object is read like any other, for its registers too.
  Expected<Product> describe(ArrayRef<StringRef> Modules) const override {
    return Product{Modules.front().str(), KernelInterface()};
  }

  amdgpu::DeviceLibraryOptions libraryOptions(const Job &J) const;
  void checkUndefined(Attempt &A, const Module &M,
                      const StringSet<> &Elsewhere) const;
};

} // namespace

void AMDGPUTarget::showSteps(const Job &J) const {
  if (J.reachesBackEnd())
    showStep(J.Opts.Goal == Stage::Module
                 ? "AMDGPU back end and lld, in process"
                 : "AMDGPU back end, in process",
             {ID.Processor, "-o", J.Output});
}

OpenCLFeatures AMDGPUTarget::features(unsigned Language, bool) const {
  using On = spirv::Feature::OnAMDGPU;
  amdgpu::ImageSupport Images = amdgpu::imageSupportOf(ID.Processor);
  OpenCLFeatures Result;
  for (const spirv::Feature &F : spirv::features()) {
    bool Has =
        F.AMDGPU == On::Yes ||
        (F.AMDGPU == On::Images && Images != amdgpu::ImageSupport::None) ||
        (F.AMDGPU == On::Mipmaps && Images == amdgpu::ImageSupport::Mipmaps);
    if (F.AMDGPU != On::Clang)
      (Has ? Result.Added : Result.Missing).push_back(F.Macro);
  }
  // AMD's driver says 2.0, and no device takes a language newer than itself.
  Result.Macros = {{"__OPENCL_VERSION__", std::max(200U, Language)}};
  if (Images != amdgpu::ImageSupport::None)
    Result.Macros.emplace_back("__IMAGE_SUPPORT__", 1);
  return Result;
}

Error AMDGPUTarget::loadObject(Attempt &A, const Input &In, StringRef Bitcode,
                               Unit &U) {
  if (!Bitcode.empty())
    return A.loadIR(MemoryBufferRef(Bitcode, In.displayName()), U);
  if (A.J.Opts.Goal != Stage::Module || A.J.Opts.EmitLLVM)
    return createStringError(
        "an object from another compiler can only be linked");
  U.Objects.push_back(*In.Contents);
  return Error::success();
}

amdgpu::DeviceLibraryOptions AMDGPUTarget::libraryOptions(const Job &J) const {
  const CodeSettings &Settings = J.settings();
  // OpenCL flushes by default where denormals would slow the processor down.
  unsigned Fast =
      AMDGPU::FEATURE_FAST_FMA_F32 | AMDGPU::FEATURE_FAST_DENORMAL_F32;
  unsigned Has = AMDGPU::getArchAttrAMDGCN(
      AMDGPU::parseArchAMDGCN(StringRef(ID.Processor).split(':').first));

  amdgpu::DeviceLibraryOptions Libraries;
  Libraries.IsDefault = J.Opts.DeviceLibraryFolder.empty();
  Libraries.Folder = Libraries.IsDefault ? toolchainPath("amdgcn")
                                         : J.Opts.DeviceLibraryFolder;
  Libraries.FlushDenormals =
      Settings.FlushDenormals ||
      (!J.Inputs.front().isHIP() && (Has & Fast) != Fast);
  Libraries.FiniteOnly = Settings.FiniteOnly;
  Libraries.UnsafeMath = Settings.UnsafeMath;
  Libraries.CorrectlyRoundedSqrt = Settings.CorrectlyRoundedDivideSqrt;
  return Libraries;
}

static bool linkLibraries(const Job &J, PassRunner &Passes,
                          const amdgpu::GPU &On) {
  if (!Passes.run(amdgpu::CheckImagesPass(On)))
    return false;
  setCrashActivity("linking the device libraries");
  if (hip::isMarked(Passes.IR) &&
      (On.Libraries || hip::needsRuntime(Passes.IR))) {
    bool IsNarrow =
        On.Machine.getMCSubtargetInfo()->checkFeatures("+wavefrontsize32");
    hip::Program HIP = {On.Diags, IsNarrow ? 32U : 64U};
    // The hardware keeps step, and only the optimiser has to be told.
    if (J.settings().SpeedLevel)
      Passes.run(hip::KeepLockStepPass(HIP));
    Passes.run(amdgpu::LinkHIPLibraryPass(On));
  }
  return Passes.run(amdgpu::LowerMathPass(On),
                    amdgpu::ReplaceRowBroadcastsPass(On)) &&
         (!On.Libraries || Passes.run(amdgpu::UseGenericAtomicsPass(),
                                      amdgpu::LinkDeviceLibrariesPass(On)));
}

static bool isSuppliedByBackEnd(const GlobalValue &Symbol) {
  // Dynamic shared memory is declared and never defined.
  constexpr unsigned LocalMemory = 3;
  return Symbol.getName().starts_with("llvm.") ||
         Symbol.getName() == "printf" ||
         Symbol.getAddressSpace() == LocalMemory;
}

void AMDGPUTarget::checkUndefined(Attempt &A, const Module &M,
                                  const StringSet<> &Elsewhere) const {
  // With -nogpulib, the user links the built-ins.
  StringRef BuiltinsOf =
      A.J.Opts.LinkDeviceLibraries ? StringRef(ID.Processor) : "";
  for (const GlobalValue &Symbol : M.global_values()) {
    Symbol.removeDeadConstantUsers();
    if (!Symbol.isDeclaration() || Symbol.use_empty() ||
        isSuppliedByBackEnd(Symbol))
      continue;
    const auto *F = dyn_cast<Function>(&Symbol);
    if (!Elsewhere.contains(Symbol.getName()) &&
        !A.checkImport(Symbol, BuiltinsOf))
      continue;
    if (F && F->getCallingConv() == CallingConv::AMDGPU_KERNEL)
      A.Diags.error(
          Symbol,
          "on AMDGPU, a kernel that is called has to be compiled in the "
          "same command, and " +
              quotedName(F->getName()) + " is not");
  }
}

std::string AMDGPUTarget::emit(Attempt &A, Unit &Program) {
  const Options &Opts = A.J.Opts;
  const CodeSettings &Settings = A.J.settings();
  Module &M = *Program.Module;
  std::unique_ptr<TargetMachine> Machine;
  if (!A.check(amdgpu::createTargetMachine(
                   M.getTargetTriple(), Settings.Processor, Settings.Features,
                   Settings.Machine,
                   static_cast<CodeGenOptLevel>(Settings.SpeedLevel))
                   .moveInto(Machine)))
    return {};
  StringSet<> Elsewhere = checkObjects(A, Program);
  if (Opts.ChecksAccesses)
    A.Diags.report(
        Severity::Warning, {},
        "-fsanitize=address does not check the code for " + ID.Processor +
            "; without --offload-arch it runs, checked, on OpenCL or Vulkan");

  std::string ForLinking;
  bool IsFinished = Opts.Goal == Stage::Module ||
                    (Opts.Goal == Stage::Object && A.J.ForRuntime);
  if (Opts.Goal == Stage::Object && !Opts.EmitLLVM && !IsFinished) {
    Program.attachInterface();
    ForLinking = toBitcode(M);
    detachInterfaces(M);
  }
  amdgpu::GPU On = {A.Diags, *Machine};
  if (Opts.LinkDeviceLibraries)
    On.Libraries = libraryOptions(A.J);
  PassRunner Passes = A.passesFor(M);
  if (!linkLibraries(A.J, Passes, On))
    return {};
  A.optimize(M, Machine.get());
  A.save("optimized.bc", M);
  if (Opts.EmitLLVM) {
    // Another compiler may make an object of this, and drop the metadata.
    if (Program.Interface &&
        any_of(Program.Interface->Functions, [](const FunctionInterface &F) {
          return F.DiffersFromClang && F.IsExternal && !F.IsKernel;
        }))
      amdgpu::embedInterface(M, toCompactJSON(*Program.Interface));
    return A.emitLLVM(Program);
  }
  Passes.run(amdgpu::RemoveDeadFunctionsPass());
  checkUndefined(A, M, Elsewhere);
  if (!Passes.run(amdgpu::CheckSupportPass(A.Diags)))
    return {};

  if (Program.Interface)
    amdgpu::embedInterface(M, A.packInterface(Program));
  if (!ForLinking.empty())
    amdgpu::embedBitcode(M, ForLinking);
  setCrashActivity("running the AMDGPU back end");
  std::string Code;
  A.check(amdgpu::emit(M, *Machine,
                       Opts.Goal == Stage::Assembly
                           ? CodeGenFileType::AssemblyFile
                           : CodeGenFileType::ObjectFile)
              .moveInto(Code));
  if (A.failed() || !IsFinished)
    return Code;

  A.save("compiled.o", Code);
  setCrashActivity("running lld");
  std::vector<MemoryBufferRef> Objects = {
      MemoryBufferRef(Code, A.J.Inputs.front().displayName())};
  append_range(Objects, Program.Objects);
  std::string Linked;
  A.check(amdgpu::link(Objects, Opts.LinkerFlags).moveInto(Linked));
  return Linked;
}

std::unique_ptr<DeviceTarget> createAMDGPUTarget(const TargetID &ID,
                                                 const Options &) {
  return std::make_unique<AMDGPUTarget>(ID);
}

} // namespace gpucc
