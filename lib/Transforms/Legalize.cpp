// The order of legalisation for SPIR-V.

#include "gpucc/Transforms/PassRunner.h"

namespace gpucc {

void legalizeForSPIRV(PassRunner &Passes,
                      const spirv::TargetEnvironment &Target) {
  DiagnosticList &Diags = Passes.Diags;
  Passes.run(LiftBarriersPass(Diags), LimitIntegersPass(Target),
             ExpandBuiltinsPass(), SimplifyGlobalsPass(),
             CopyStructArgumentsPass(), NameLocalsInKernelsPass(Diags),
             TellAddressSpacesPass(Diags), RealignVariablesPass(Diags),
             HintVectorTypePass(), FoldConstantsPass(), DropHintsPass(Target),
             CheckBuiltinsPass(Diags), LowerBuiltinsPass(Target),
             LowerSynchronizationPass(Target), NarrowEventPointersPass());
  // Each of these may use any type that a later one removes.
  Passes.run(ExpandIntrinsicsPass(), ExpandAtomicsPass(Target),
             LegalizeMemoryTypesPass(), LegalizeSignaturesPass(),
             LegalizeVectorsPass(Diags), ExpandWideOperationsPass(),
             LegalizeIntegersPass(Diags), LegalizeBooleansPass(),
             LegalizeControlFlowPass(), SplitLargeConstantsPass(),
             CheckSPIRVSupportPass(Diags));
}

} // namespace gpucc
