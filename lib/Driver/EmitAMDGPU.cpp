// From linked IR to an AMDGPU object or code object.

#include "Job.h"
#include "gpucc/AMDGPU/Builtins.h"
#include "gpucc/AMDGPU/CodeObject.h"
#include "gpucc/CodeGen/InterfaceMetadata.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Memory.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace gpucc {

static bool isSuppliedByBackEnd(const GlobalValue &Symbol) {
  // Dynamic shared memory is declared and never defined.
  constexpr unsigned LocalMemory = 3;
  return Symbol.getName().starts_with("llvm.") ||
         Symbol.getName() == "printf" ||
         Symbol.getAddressSpace() == LocalMemory;
}

static void checkUndefined(Attempt &A, const Module &M,
                           const StringSet<> &Elsewhere) {
  for (const GlobalValue &Symbol : M.global_values()) {
    Symbol.removeDeadConstantUsers();
    if (!Symbol.isDeclaration() || Symbol.use_empty() ||
        isSuppliedByBackEnd(Symbol))
      continue;
    const auto *F = dyn_cast<Function>(&Symbol);
    if (!Elsewhere.contains(Symbol.getName()) && !checkImport(A, Symbol))
      continue;
    if (F && F->getCallingConv() == CallingConv::AMDGPU_KERNEL)
      A.Diags.error(
          Symbol,
          "on AMDGPU, a kernel that is called has to be compiled in the "
          "same command, and " +
              quotedName(F->getName()) + " is not");
  }
}

std::string emitAMDGPU(Attempt &A, Unit &Program) {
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

  std::string ForLinking;
  bool IsFinished = Opts.Goal == Stage::Module ||
                    (Opts.Goal == Stage::Object && A.J.ForRuntime);
  if (Opts.Goal == Stage::Object && !Opts.EmitLLVM && !IsFinished) {
    attachInterface(Program);
    ForLinking = toBitcode(M);
    detachInterfaces(M);
  }
  amdgpu::checkImages(M, Settings.Processor, A.Diags);
  if (A.failed())
    return {};
  linkHIPLibrary(A, M, Machine.get());
  amdgpu::lowerMath(M, Opts.LinkDeviceLibraries);
  if (Opts.LinkDeviceLibraries)
    amdgpu::useGenericAtomics(M);
  setCrashActivity("linking the device libraries");
  amdgpu::DeviceLibraryOptions Libraries = Settings.DeviceLibraries;
  Libraries.IsDefault = Opts.DeviceLibraryFolder.empty();
  if (Opts.LinkDeviceLibraries &&
      !A.check(amdgpu::linkDeviceLibraries(M, *Machine, Libraries)))
    return {};
  optimize(A, M, Machine.get());
  A.save("optimized.bc", M);
  if (Opts.EmitLLVM) {
    // Another compiler may make an object of this, and drop the metadata.
    if (Program.Interface &&
        any_of(Program.Interface->Functions, [](const FunctionInterface &F) {
          return F.DiffersFromClang && F.IsExternal && !F.IsKernel;
        }))
      amdgpu::embedInterface(M, toCompactJSON(*Program.Interface));
    return emitLLVM(A, Program);
  }
  amdgpu::removeDeadFunctions(M);
  checkUndefined(A, M, Elsewhere);
  amdgpu::checkSupport(M, A.Diags);
  if (A.failed())
    return {};

  if (Program.Interface)
    amdgpu::embedInterface(M, packInterface(A.J, Program));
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
  makeRoomFor(Code.size());
  setCrashActivity("running lld");
  std::vector<MemoryBufferRef> Objects = {
      MemoryBufferRef(Code, A.J.Inputs.front().displayName())};
  append_range(Objects, Program.Objects);
  std::string Linked;
  A.check(amdgpu::link(Objects, Opts.LinkerFlags).moveInto(Linked));
  return Linked;
}

} // namespace gpucc
