#include "SPIRV.h"
#include "../FeatureMacros.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/ModuleIndex.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Utils.h"
#include "clang/Basic/CodeGenOptions.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"

using namespace llvm;

namespace gpucc {

SPIRVTarget::SPIRVTarget(const TargetID &ID,
                         spirv::TargetEnvironment Environment)
    : DeviceTarget(ID), Environment(std::move(Environment)) {
  IsCompiledAgain = true;
}

Error SPIRVTarget::checkHIP(const Job &J, const Input &In) const {
  if (!J.Opts.NoGPUHeaders && is32Bit())
    return createStringError("HIP shares 64-bit pointers with its host, so '" +
                             In.Path + "' cannot be compiled for spirv32");
  if (!J.Opts.ROCmPath.empty())
    return createStringError(
        "AMD's headers, which --rocm-path asks for, need an AMD GPU, "
        "as in --offload-arch=gfx90a");
  return Error::success();
}

Error SPIRVTarget::start(const Job &J) {
  std::vector<std::string> Extensions = Environment.translatorExtensions();
  if (!J.isWholeProgram() &&
      Environment.allowsExtension("SPV_KHR_linkonce_odr"))
    Extensions.emplace_back("SPV_KHR_linkonce_odr");
  Translator = std::make_unique<spirv::Translator>(Extensions);
  return Error::success();
}

void SPIRVTarget::showSteps(const Job &J) const {
  if (writesSPIRV(J))
    showStep("validator, in process", {Environment.name(), "-o", J.Output});
}

/// The device takes its type sizes from the host. Clang's front end has HIP for
/// spirv32, though its driver does not offer it.
Flags SPIRVTarget::offloadFlags(const Job &J) const {
  Triple Host(J.Opts.HostTriple);
  if (is32Bit())
    return {"-Xclang",
            "-triple",
            "-Xclang",
            ID.Triple,
            "--target=" + Host.get32BitArchVariant().str(),
            "--offload=spirv64"};
  Flags Own = {"--target=" + Host.str(), "--offload=spirv64"};
  if (J.Opts.WarpSize != hip::SPIRVWarpSize)
    Own.push_back("-D__GPUCC_WARP_SIZE__=" + std::to_string(J.Opts.WarpSize));
  return Own;
}

Flags SPIRVTarget::lastClangFlags(const Job &J, const Input &In) const {
  Flags Last = DeviceTarget::lastClangFlags(J, In);
  // Both are about our __global__, and the host's pass still gives the others.
  if (J.usesOwnHeaders(In))
    append_range(Last,
                 Flags{"-Wno-ignored-attributes", "-Wno-macro-redefined"});
  // A report names the variable.
  if (J.Opts.ChecksAccesses)
    Last.emplace_back("-fno-discard-value-names");
  return Last;
}

void SPIRVTarget::adjust(const Job &J, clang::CodeGenOptions &Code) const {
  // SPIR-V has no trap for a function that falls off its end.
  if (writesSPIRV(J))
    Code.StrictReturn = false;
  // Only lines reach the output, and Clang drops even those for HIP.
  if (J.Opts.DebugInfo && (writesSPIRV(J) || !Code.hasReducedDebugInfo()))
    Code.setDebugInfo(codegenoptions::DebugLineTablesOnly);
}

static OpenCLFeatures featuresOf(const spirv::TargetEnvironment &Environment) {
  const std::optional<DeviceProfile> &Profile = Environment.profile();
  unsigned Release = Environment.base().Release;
  // A Vulkan device has some of the features of 2.0, as only 3.0 may.
  unsigned Version = Environment.isVulkan() ? 300
                     : Profile ? std::min(Release, Profile->Release)
                               : Release;
  OpenCLFeatures Result = {
      {}, missingFeatures(Environment), {{"__OPENCL_VERSION__", Version}}};
  if (Environment.base().IsEmbedded || (Profile && Profile->IsEmbedded))
    Result.Macros.emplace_back("__EMBEDDED_PROFILE__", 1);
  if (Environment.isVulkan())
    Result.Macros.emplace_back("__VULKAN__", Release);
  return Result;
}

OpenCLFeatures SPIRVTarget::features(unsigned, bool ShowAll) const {
  return ShowAll ? featuresOf({}) : featuresOf(Environment);
}

bool SPIRVTarget::hidesFeatures(const Job &J) const {
  return writesSPIRV(J) && !J.Inputs.front().isHIP() &&
         !missingFeatures(Environment).empty();
}

static void tidyAfterTranslator(Module &M) {
  // IR says these in its own way too, and the translator would write both.
  for (GlobalObject &Object : M.global_objects())
    for (StringRef Kind : {"spirv.Decorations", "spirv.ParameterDecorations"})
      Object.setMetadata(Kind, nullptr);
  // SPIR-V does not say which functions reach a barrier, so any may.
  for (Function &F : M)
    if (!F.isIntrinsic())
      F.setConvergent();
}

/// SPIR-V goes back through the translator. That is slower than linking words,
/// but the two sides of a call rarely agree on SPIR-V's pointer types, and IR
/// has none to disagree on. It also lets the optimiser inline across modules.
Error SPIRVTarget::loadSPIRV(Attempt &A, const Input &In, Unit &U) {
  Expected<spirv::Module> M = spirv::read(In.Contents->getBuffer());
  if (!M)
    return M.takeError();
  if (Error E = spirv::checkValid(*M))
    return E;
  if (M->MemoryModel[0].as<spv::MemoryModel>(1) != spv::MemoryModel::OpenCL)
    return createStringError(
        "only SPIR-V for OpenCL can be linked, and this is a shader");

  std::vector<std::string> Documents;
  std::string Bitcode;
  if (Error E = spirv::embeddedInterfaces(*M).moveInto(Documents))
    return E;
  if (Error E = Translator->toBitcode(*M).moveInto(Bitcode))
    return E;
  if (Error E = A.loadIR(MemoryBufferRef(Bitcode, In.displayName()), U))
    return E;
  tidyAfterTranslator(*U.Module);
  return joinInterfaces(Documents).moveInto(U.Interface);
}

Error SPIRVTarget::loadObject(Attempt &, const Input &, StringRef, Unit &) {
  return createStringError(
      "an AMDGPU object needs an AMDGPU target, as in --offload-arch=gfx90a");
}

void SPIRVTarget::beforeLinking(Attempt &A, Module &M) const {
  // A module that has been SPIR-V has its signatures in this form already.
  if (A.J.Inputs.size() > 1)
    A.passesFor(M).run(LegalizeSignaturesPass());
}

void SPIRVTarget::beforeClosing(Attempt &A, Module &M) const {
  if (!A.J.isSelfContainedHIP())
    return;
  hip::Program HIP = {A.Diags};
  HIP.Source = A.J.Inputs.front().Contents->getBuffer();
  A.passesFor(M).run(hip::NoteHomePass(HIP));
}

void SPIRVTarget::checkAccesses(Attempt &A, Unit &Program, PassRunner &Passes) {
  if (!A.J.Opts.ChecksAccesses || !Program.Interface ||
      Program.Interface->Checks)
    return;
  setCrashActivity("adding the checks of -fsanitize=address");
  Passes.run(CheckAccessesPass(*Program.Interface));
}

void SPIRVTarget::optimize(Attempt &A, Module &M) const {
  A.optimize(M, /*Machine=*/nullptr, [&](PassBuilder &Builder) {
    // Most generic pointers can be traced to one address space.
    if (hip::isMarked(M) ||
        !Environment.allows(spirv::Capability::GenericPointer))
      Builder.registerOptimizerLastEPCallback(
          [](ModulePassManager &Passes, OptimizationLevel) {
            Passes.addPass(createModuleToFunctionPassAdaptor(
                InferAddressSpacesPass(GenericSpace)));
          });
    if (hip::needsRuntime(M))
      Builder.registerPeepholeEPCallback(
          [](FunctionPassManager &Passes, OptimizationLevel) {
            Passes.addPass(hip::FoldGlobalIndexPass());
          });
  });
}

void SPIRVTarget::stripDebugInfo(const Attempt &A, Module &M) {
  if (A.J.Opts.DebugInfo || A.TrackLines)
    stripNonLineTableDebugInfo(M);
  else
    StripDebugInfo(M);
}

static void reportInvalid(Attempt &A,
                          const spirv::TargetEnvironment &Environment,
                          StringRef Bytes, const spirv::Invalidity &Fault) {
  SourcePlace Place;
  if (Expected<spirv::Module> M = spirv::read(Bytes)) {
    spirv::ModuleIndex Index(*M);
    if (auto Uses = Index.firstUses(Fault.instructionIn(*M)); !Uses.empty())
      Place = Uses[0].Place;
  } else {
    consumeError(M.takeError());
  }
  A.Diags.report(Severity::Error, Place,
                 Twine("this has no valid ") +
                     (Environment.isVulkan() ? "shader" : "SPIR-V") + " for " +
                     Environment.name() + ": " + Fault.Message);
}

static void checkRequirements(Attempt &A,
                              const spirv::TargetEnvironment &Environment,
                              const spirv::Module &M) {
  spirv::ModuleIndex Index(M);
  spirv::reportMismatches(Index, spirv::analyze(Index), Environment, A.Diags);
}

std::string SPIRVTarget::finish(Attempt &A, spirv::Module M) const {
  checkRequirements(A, Environment, M);
  if (A.failed())
    return {};
  std::string Output;
  if (A.J.Opts.Goal == Stage::Assembly)
    A.check(spirv::disassemble(M).moveInto(Output));

  // The validator builds a larger model of its own, so ours goes first.
  spv_target_env Rules = Environment.validator(M.SPIRVVersion);
  std::vector<uint32_t> Words = spirv::toWords(std::exchange(M, {}));
  StringRef Bytes(reinterpret_cast<const char *>(Words.data()),
                  Words.size() * sizeof(uint32_t));
  if (std::optional<spirv::Invalidity> Fault = spirv::validate(Words, Rules))
    reportInvalid(A, Environment, Bytes, *Fault);
  return A.J.Opts.Goal == Stage::Assembly ? Output : Bytes.str();
}

Expected<Product> SPIRVTarget::describe(ArrayRef<StringRef> Modules) const {
  std::vector<std::string> Documents;
  for (StringRef Bytes : Modules) {
    Expected<spirv::Module> M = spirv::read(Bytes);
    auto Own = M ? spirv::embeddedInterfaces(*M) : M.takeError();
    if (!Own)
      return Own.takeError();
    append_range(Documents, *Own);
  }
  Product Result;
  if (Error E = joinInterfaces(Documents).moveInto(Result.Interface))
    return E;
  return Result;
}

} // namespace gpucc
