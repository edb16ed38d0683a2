// gpucc-opt PASS FILE: runs one of gpucc's passes on IR, for the lit tests.

#include "gpucc/SPIRV/Environment.h"
#include "gpucc/Transforms/Passes.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

int main(int Count, char **Arguments) {
  gpucc::DiagnosticList Diags;
  gpucc::spirv::TargetEnvironment Target;
  ModulePassManager Passes;
  if (Count != 3 ||
      !gpucc::addPassByName(Passes, Arguments[1], Target, Diags)) {
    errs() << "usage: gpucc-opt PASS FILE\n";
    return 1;
  }
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Arguments[2], Problem, Context);
  if (!M) {
    Problem.print("gpucc-opt", errs());
    return 1;
  }
  gpucc::runWithoutAnalyses(Passes, *M);
  for (const gpucc::Diagnostic &D : Diags.all())
    errs() << D.Message << '\n';
  outs() << *M;
  return Diags.hasErrors() || verifyModule(*M, &errs());
}
