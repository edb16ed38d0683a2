// Links a job's inputs into one module of IR, and checks that the two sides of
// every call agree. LLVM's linker accepts a call of the wrong type, and the
// optimiser would then delete it without a word.

#include "Attempt.h"
#include "gpucc/Builtins/CLibrary.h"
#include "gpucc/Support/CrashHandler.h"
#include "gpucc/Transforms/HIP.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace gpucc {

static void checkDuplicates(const Module &Program, const Module &Next,
                            StringRef Name, DiagnosticList &Diags) {
  auto IsUnique = [](const GlobalValue *V) {
    return V && V->hasExternalLinkage() && !V->isDeclaration();
  };
  for (const GlobalValue &Symbol : Next.global_values()) {
    const GlobalValue *Earlier = Program.getNamedValue(Symbol.getName());
    if (!IsUnique(&Symbol) || !IsUnique(Earlier))
      continue;
    Diags.error(Symbol, quotedName(Symbol.getName()) +
                            " is defined again in '" + Name + "'");
    if (SourcePlace Place = SourcePlace::of(*Earlier);
        Place && isa<Function>(Earlier))
      Diags.report(Severity::Note, Place, "the first definition is here");
  }
}

/// Pointers all have one type, so the size of what is copied is compared too.
static bool matches(const CallBase &Call, const Function &Callee) {
  const DataLayout &Layout = Callee.getParent()->getDataLayout();
  auto Bytes = [&](Type *T) {
    return T ? Layout.getTypeAllocSize(T).getFixedValue() : 0;
  };
  return Call.getFunctionType() == Callee.getFunctionType() &&
         Call.getCallingConv() == Callee.getCallingConv() &&
         all_of(Callee.args(), [&](const Argument &Parameter) {
           Type *Sent =
               Call.getAttributes().getParamByValType(Parameter.getArgNo());
           return Callee.isDeclaration() ||
                  Bytes(Sent) == Bytes(Parameter.getParamByValType());
         });
}

static void checkCalls(const Module &M, DiagnosticList &Diags) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      const auto *Callee =
          Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
      if (!Callee || matches(*Call, *Callee))
        continue;
      Diags.error(I, "this call to " + quotedName(Callee->getName()) +
                         " does not match its signature in another file");
      if (Callee->getSubprogram())
        Diags.report(Severity::Note, SourcePlace::of(*Callee),
                     "it is defined here");
    }
}

static void link(Attempt &A, Unit &Program, Unit Next, StringRef Name) {
  append_range(Program.Objects, Next.Objects);
  if (!Program.Interface)
    Program.Interface = std::move(Next.Interface);
  else if (Result<> Linked = Next.Interface
                                 ? Program.Interface->link(*Next.Interface)
                                 : Result<>();
           !Linked)
    for (StringRef Conflict : split(Linked.failure().Message, '\n'))
      A.Diags.error("cannot link '" + Name + "': " + Conflict);

  if (!Program.Module || !Next.Module) {
    if (Next.Module)
      Program.Module = std::move(Next.Module);
    return;
  }
  checkDuplicates(*Program.Module, *Next.Module, Name, A.Diags);
  // The linker reports through the context.
  if (!A.failed())
    Linker::linkModules(*Program.Module, std::move(Next.Module));
}

Unit Attempt::linkInputs() {
  Unit Program;
  for (auto [In, How] : zip(J.Inputs, J.Invocations)) {
    Unit Next =
        In.Kind == InputKind::Source ? compileSource(In, How) : load(In);
    setCrashActivity("linking");
    if (Next.Module) {
      unmanglePrintf(*Next.Module);
      To.beforeLinking(*this, *Next.Module);
    }
    link(*this, Program, std::move(Next), In.displayName());
  }
  if (failed())
    return {};

  if (!Program.Module) {
    Program.Module = std::make_unique<Module>("", Context);
    Program.Module->setTargetTriple(To.ID.Triple);
    Program.Module->setDataLayout(J.Invocations.front().dataLayout());
  }
  // HIP's library has C's functions, and another object may have its own.
  if (J.isWholeProgram() && Program.Objects.empty() &&
      !hip::isMarked(*Program.Module))
    callBuiltinsForLibm(*Program.Module);
  if (J.Inputs.size() > 1) {
    checkCalls(*Program.Module, Diags);
    To.afterLinking(*this, *Program.Module);
  }
  return Program;
}

} // namespace gpucc
