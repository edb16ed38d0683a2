// The pass registry, and the order of legalisation for SPIR-V.

#include "gpucc/Transforms/Passes.h"
#include "ExpandBuiltins.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;

namespace gpucc {

bool addPassByName(ModulePassManager &Passes, StringRef Name,
                   const spirv::TargetEnvironment &Target,
                   DiagnosticList &Diags) {
#define ADD_PASS(PassName, Pass)                                               \
  if (Name == (PassName)) {                                                    \
    Passes.addPass(Pass);                                                      \
    return true;                                                               \
  }
#define PASS(PassName, Class) ADD_PASS(PassName, Class())
#define REPORTING_PASS(PassName, Class) ADD_PASS(PassName, Class(Diags))
#define TARGETED_PASS(PassName, Class) ADD_PASS(PassName, Class(Target))
#include "gpucc/Transforms/Passes.def"
  return false;
}

void runWithoutAnalyses(ModulePassManager &Passes, Module &M) {
  ModuleAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Passes.run(M, Analyses);
}

void legalizeForSPIRV(Module &M, const spirv::TargetEnvironment &Target,
                      DiagnosticList &Diags) {
  limitIntegers(M, Target);
  expandMiscomputedBuiltins(M);
  ModulePassManager Passes;
  Passes.addPass(SimplifyGlobalsPass());
  Passes.addPass(CopyStructArgumentsPass());
  Passes.addPass(NameLocalsInKernelsPass(Diags));
  Passes.addPass(TellAddressSpacesPass(Diags));
  Passes.addPass(RealignVariablesPass(Diags));
  Passes.addPass(HintVectorTypePass());
  Passes.addPass(FoldConstantsPass());
  Passes.addPass(DropHintsPass(Target));
  Passes.addPass(CheckBuiltinsPass(Diags));
  Passes.addPass(LowerBuiltinsPass(Target));
  Passes.addPass(LowerSynchronizationPass(Target));
  Passes.addPass(NarrowEventPointersPass());
  // Each of these may use any type that a later one removes.
  Passes.addPass(ExpandIntrinsicsPass());
  Passes.addPass(ExpandAtomicsPass(Target));
  Passes.addPass(LegalizeMemoryTypesPass());
  Passes.addPass(LegalizeSignaturesPass());
  Passes.addPass(LegalizeVectorsPass(Diags));
  Passes.addPass(ExpandWideOperationsPass());
  Passes.addPass(LegalizeIntegersPass(Diags));
  Passes.addPass(LegalizeBooleansPass());
  Passes.addPass(LegalizeControlFlowPass());
  Passes.addPass(SplitLargeConstantsPass());
  Passes.addPass(CheckSPIRVSupportPass(Diags));

  runWithoutAnalyses(Passes, M);
}

} // namespace gpucc
