// Brings the inputs that are not source into IR.
//
// SPIR-V goes back through the translator. That is slower than linking words,
// but the two sides of a call rarely agree on SPIR-V's pointer types, and IR
// has none to disagree on. It also lets the optimiser inline across modules.

#include "Job.h"
#include "gpucc/AMDGPU/CodeObject.h"
#include "gpucc/CodeGen/InterfaceMetadata.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Expected.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace gpucc {

std::string toBitcode(const Module &M) {
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  return Bitcode;
}

void attachInterface(Unit &U) {
  if (U.Interface)
    attachInterface(*U.Module, *U.Interface);
}

std::string packInterface(const Job &J, Unit &U) {
  std::string Text = U.Interface ? toCompactJSON(*U.Interface) : "";
  if (!J.ReturnsInterface)
    U.Interface.reset();
  return Text;
}

Expected<std::optional<KernelInterface>>
joinInterfaces(ArrayRef<std::string> Documents) {
  std::optional<KernelInterface> Whole;
  for (const std::string &Document : Documents) {
    Expected<KernelInterface> Part = expected(interfaceFromJSON(Document));
    if (!Part)
      return Part.takeError();
    if (!Whole)
      Whole = std::move(*Part);
    else if (Error E = expected(Whole->link(*Part)))
      return E;
  }
  return Whole;
}

static Expected<std::unique_ptr<Module>> readIR(MemoryBufferRef Buffer,
                                                LLVMContext &Context) {
  // The text parser needs names, and a zero after its input.
  Context.setDiscardValueNames(false);
  SMDiagnostic Problem;
  std::unique_ptr<Module> M =
      parseIR(*MemoryBuffer::getMemBufferCopy(Buffer.getBuffer(),
                                              Buffer.getBufferIdentifier()),
              Problem, Context);
  if (!M && Problem.getLineNo() > 0)
    return createStringError("line " + Twine(Problem.getLineNo()) +
                             ", column " + Twine(Problem.getColumnNo() + 1) +
                             ": " + Problem.getMessage());
  if (!M)
    return createStringError(Problem.getMessage());
  std::string Faults;
  raw_string_ostream OS(Faults);
  if (verifyModule(*M, &OS))
    return createStringError("invalid LLVM IR: " + StringRef(Faults).rtrim());
  return M;
}

static std::optional<Target> targetOf(const Module &M) {
  std::optional<Architecture> Arch = Target::parseTriple(M.getTargetTriple());
  if (!Arch)
    return std::nullopt;
  Target T = {*Arch};
  auto Defined = find_if(
      M, [](const Function &F) { return F.hasFnAttribute("target-cpu"); });
  if (!T.isAMDGPU() || Defined == M.end())
    return T;
  T.Processor = Defined->getFnAttribute("target-cpu").getValueAsString();
  for (StringRef Feature : split(
           Defined->getFnAttribute("target-features").getValueAsString(), ','))
    if (Feature.ends_with("xnack") || Feature.ends_with("sramecc"))
      T.Processor += (":" + Feature.drop_front() + Feature.take_front()).str();
  return T;
}

std::optional<Target> targetOf(const Input &In) {
  MemoryBufferRef IR = *In.Contents;
  if (is_contained(
          {InputKind::Source, InputKind::Bundle, InputKind::HostBinary},
          In.Kind))
    return std::nullopt;
  if (In.Kind == InputKind::SPIRV) {
    std::optional<spirv::Module> M =
        expectedToOptional(spirv::read(IR.getBuffer()));
    bool Is32Bit = M && M->MemoryModel[0].as<spv::AddressingModel>(0) ==
                            spv::AddressingModel::Physical32;
    return Target{Is32Bit ? Architecture::SPIRV32 : Architecture::SPIRV64};
  }
  if (In.Kind == InputKind::ELF) {
    std::optional<amdgpu::CodeObject> Object =
        expectedToOptional(amdgpu::readCodeObject(IR));
    if (!Object || Object->Bitcode.empty())
      return std::nullopt;
    IR = MemoryBufferRef(Object->Bitcode, In.Path);
  }
  LLVMContext Scratch;
  std::optional<std::unique_ptr<Module>> M =
      expectedToOptional(readIR(IR, Scratch));
  return M ? targetOf(**M) : std::nullopt;
}

static Error checkTarget(const Module &M, const Target &Wanted) {
  if (M.getTargetTriple().empty())
    return Error::success();
  std::optional<Target> Has = targetOf(M);
  auto Bare = [](const Target &T) {
    return StringRef(T.Processor).split(':').first;
  };
  if (Has && Has->Arch == Wanted.Arch &&
      (Has->Processor.empty() || Bare(*Has) == Bare(Wanted)))
    return Error::success();

  return createStringError("it was compiled for " +
                           (Has ? Has->name() : M.getTargetTriple()) +
                           ", and the target is " + Wanted.name());
}

static Error loadIR(Attempt &A, MemoryBufferRef Buffer, Unit &U) {
  if (Error E = readIR(Buffer, A.Context).moveInto(U.Module))
    return E;
  if (Error E = checkTarget(*U.Module, A.J.To))
    return E;
  U.Module->setTargetTriple(A.J.To.triple());
  U.Module->setDataLayout(dataLayoutOf(A.J.Invocations.front()));
  amdgpu::dropEmbeddedInterfaces(*U.Module);
  return joinInterfaces(detachInterfaces(*U.Module)).moveInto(U.Interface);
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

static Error loadSPIRV(Attempt &A, const Input &In, Unit &U) {
  if (A.J.To.isAMDGPU())
    return createStringError(
        "a SPIR-V module cannot go into an AMDGPU code object");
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
  if (Error E = A.J.Translator->toBitcode(*M).moveInto(Bitcode))
    return E;
  if (Error E = loadIR(A, MemoryBufferRef(Bitcode, In.displayName()), U))
    return E;
  tidyAfterTranslator(*U.Module);
  return joinInterfaces(Documents).moveInto(U.Interface);
}

static Error loadELF(Attempt &A, const Input &In, Unit &U) {
  Expected<amdgpu::CodeObject> Object = amdgpu::readCodeObject(*In.Contents);
  if (!Object)
    return Object.takeError();
  if (Object->IsLinked)
    return createStringError(
        "a finished code object cannot be linked again; compile it with -c");
  if (!A.J.To.isAMDGPU())
    return createStringError(
        "an AMDGPU object needs an AMDGPU target, as in --offload-arch=gfx90a");
  if (!Object->Bitcode.empty())
    return loadIR(A, MemoryBufferRef(Object->Bitcode, In.displayName()), U);
  if (A.J.Opts.Goal != Stage::Module || A.J.Opts.EmitLLVM)
    return createStringError(
        "an object from another compiler can only be linked");
  U.Objects.push_back(*In.Contents);
  return Error::success();
}

Unit loadUnit(Attempt &A, const Input &In) {
  setCrashActivity("reading an input");
  Unit U;
  Error E = In.Kind == InputKind::SPIRV ? loadSPIRV(A, In, U)
            : In.Kind == InputKind::ELF ? loadELF(A, In, U)
                                        : loadIR(A, *In.Contents, U);
  if (!E)
    return U;
  A.Diags.error(inFile(In.displayName(), std::move(E)));
  return {};
}

} // namespace gpucc
