// What the targets for OpenCL and for Vulkan share.

#ifndef GPUCC_LIB_DRIVER_TARGETS_SPIRV_H
#define GPUCC_LIB_DRIVER_TARGETS_SPIRV_H

#include "../Attempt.h"
#include "gpucc/SPIRV/Translator.h"
#include "gpucc/Transforms/HIP.h"

namespace gpucc {

class SPIRVTarget : public DeviceTarget {
public:
  SPIRVTarget(const TargetID &ID, spirv::TargetEnvironment Environment);

  llvm::Error checkHIP(const Job &J, const Input &In) const override;
  llvm::Error start(const Job &J) override;
  void showSteps(const Job &J) const override;

  Flags offloadFlags(const Job &J) const final;
  Flags lastClangFlags(const Job &J, const Input &In) const final;
  void adjust(const Job &J, clang::CodeGenOptions &Code) const final;
  OpenCLFeatures features(unsigned Language, bool ShowAll) const final;
  bool hidesFeatures(const Job &J) const final;

  llvm::Error loadSPIRV(Attempt &A, const Input &In, Unit &U) final;
  llvm::Error loadObject(Attempt &A, const Input &In, llvm::StringRef Bitcode,
                         Unit &U) final;
  void beforeLinking(Attempt &A, llvm::Module &M) const final;
  void beforeClosing(Attempt &A, llvm::Module &M) const final;
  llvm::Expected<Product>
  describe(llvm::ArrayRef<llvm::StringRef> Modules) const final;

  /// The last steps, for a module that is optimised and, if it has a manifest,
  /// lowered for the HIP runtime. Frees the IR.
  virtual std::optional<spirv::Module> translate(Attempt &A, Unit &Program,
                                                 offload::Manifest *HIP,
                                                 hip::WarpForm Warps) = 0;
  /// Checks the module's requirements and its validity, and writes it.
  std::string finish(Attempt &A, spirv::Module M) const;

protected:
  static bool writesSPIRV(const Job &J) {
    return J.reachesBackEnd() && J.Opts.Goal != Stage::Interface;
  }
  bool is32Bit() const { return ID.Triple == "spirv32"; }

  /// For -fsanitize=address, on a whole program.
  static void checkAccesses(Attempt &A, Unit &Program, PassRunner &Passes);
  void optimize(Attempt &A, llvm::Module &M) const;
  /// Of the debug information, only lines reach a module.
  static void stripDebugInfo(const Attempt &A, llvm::Module &M);

  /// These come before and after the optimiser. The second gives the manifest,
  /// if the module is for the HIP runtime.
  static void prepareHIP(Attempt &A, Unit &Program, PassRunner &Passes);
  std::optional<offload::Manifest> lowerHIP(Attempt &A,
                                            PassRunner &Passes) const;
  static void chooseWarps(PassRunner &Passes, hip::WarpForm Form);

  const spirv::TargetEnvironment Environment;
  /// Even for Vulkan, it reads the inputs that are SPIR-V.
  std::unique_ptr<spirv::Translator> Translator;
};

} // namespace gpucc

#endif
