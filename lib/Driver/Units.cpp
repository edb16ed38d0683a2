// Brings the inputs that are not source into IR.

#include "Attempt.h"
#include "Targets/Table.h"
#include "gpucc/AMDGPU/CodeObject.h"
#include "gpucc/CodeGen/InterfaceMetadata.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Support/Expected.h"
#include "llvm/Bitcode/BitcodeWriter.h"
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

void Unit::attachInterface() {
  if (Interface)
    gpucc::attachInterface(*Module, *Interface);
}

std::string Attempt::packInterface(Unit &U) const {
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

std::optional<TargetID> targetOf(const Input &In) {
  MemoryBufferRef IR = *In.Contents;
  if (is_contained(
          {InputKind::Source, InputKind::Bundle, InputKind::HostBinary},
          In.Kind))
    return std::nullopt;
  if (In.Kind == InputKind::SPIRV)
    return targetOfSPIRV(IR.getBuffer());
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
  return M ? TargetID::ofModule(**M) : std::nullopt;
}

static Error checkTarget(const Module &M, const TargetID &Wanted) {
  if (M.getTargetTriple().empty())
    return Error::success();
  std::optional<TargetID> Has = TargetID::ofModule(M);
  auto Bare = [](const TargetID &T) {
    return StringRef(T.Processor).split(':').first;
  };
  if (Has && Has->Triple == Wanted.Triple &&
      (Has->Processor.empty() || Bare(*Has) == Bare(Wanted)))
    return Error::success();

  return createStringError("it was compiled for " +
                           (Has ? Has->name() : M.getTargetTriple()) +
                           ", and the target is " + Wanted.name());
}

Error Attempt::loadIR(MemoryBufferRef Buffer, Unit &U) {
  if (Error E = readIR(Buffer, Context).moveInto(U.Module))
    return E;
  if (Error E = checkTarget(*U.Module, To.ID))
    return E;
  U.Module->setTargetTriple(To.ID.Triple);
  U.Module->setDataLayout(J.Invocations.front().dataLayout());
  amdgpu::dropEmbeddedInterfaces(*U.Module);
  return joinInterfaces(detachInterfaces(*U.Module)).moveInto(U.Interface);
}

static Error loadELF(Attempt &A, DeviceTarget &To, const Input &In, Unit &U) {
  Expected<amdgpu::CodeObject> Object = amdgpu::readCodeObject(*In.Contents);
  if (!Object)
    return Object.takeError();
  if (Object->IsLinked)
    return createStringError(
        "a finished code object cannot be linked again; compile it with -c");
  return To.loadObject(A, In, Object->Bitcode, U);
}

Unit Attempt::load(const Input &In) {
  setCrashActivity("reading an input");
  Unit U;
  Error E = In.Kind == InputKind::SPIRV ? To.loadSPIRV(*this, In, U)
            : In.Kind == InputKind::ELF ? loadELF(*this, To, In, U)
                                        : loadIR(*In.Contents, U);
  if (!E)
    return U;
  Diags.error(inFile(In.displayName(), std::move(E)));
  return {};
}

} // namespace gpucc
