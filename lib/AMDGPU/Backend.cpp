#include "gpucc/AMDGPU/Backend.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <mutex>

using namespace llvm;

namespace gpucc::amdgpu {

Expected<std::unique_ptr<TargetMachine>>
createTargetMachine(StringRef Triple, StringRef Processor,
                    ArrayRef<std::string> Features,
                    const TargetOptions &Options, CodeGenOptLevel Level) {
  static std::once_flag Registered;
  std::call_once(Registered, [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUAsmParser();
  });
  std::string Problem;
  const Target *Found = TargetRegistry::lookupTarget(Triple, Problem);
  if (!Found)
    return createStringError(Problem);
  return std::unique_ptr<TargetMachine>(
      Found->createTargetMachine(Triple, Processor, join(Features, ","),
                                 Options, Reloc::PIC_, std::nullopt, Level));
}

Expected<std::string> emit(Module &M, TargetMachine &Machine,
                           CodeGenFileType Type) {
  SmallString<0> Output;
  raw_svector_ostream OS(Output);
  {
    legacy::PassManager Passes;
    Passes.add(new TargetLibraryInfoWrapperPass(Machine.getTargetTriple()));
    if (Machine.addPassesToEmitFile(Passes, OS, nullptr, Type))
      return createStringError(
          "the AMDGPU back end cannot write this kind of file");
    Passes.run(M);
  }
  return Output.str().str();
}

} // namespace gpucc::amdgpu
