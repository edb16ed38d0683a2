#ifndef GPUCC_LIB_DRIVER_TARGETS_HOST_H
#define GPUCC_LIB_DRIVER_TARGETS_HOST_H

#include "../Offload.h"
#include "llvm/IR/Module.h"

namespace gpucc {

class HostTarget final : public Target {
public:
  /// Clang compiles the host's side of a source with one device in view.
  HostTarget(const TargetID &Beside, const Options &Opts);

  llvm::Error checkInput(const Job &J, const Input &In) const override;
  Flags clangFlags(const Job &J, const Input &In) const override;
  OpenCLFeatures features(unsigned Language, bool ShowAll) const override {
    return Device->features(Language, ShowAll);
  }

  /// All that can be done without the device code.
  std::optional<Product> compile(Job &J) override;
  /// Embeds that. A job that has not been run gives an object with nothing
  /// else. Returns nothing after printing an error.
  std::optional<std::string> finish(const Job &J,
                                    llvm::ArrayRef<DeviceCode> Devices);

private:
  void embed(const Job &J, llvm::ArrayRef<DeviceCode> Devices);

  const std::unique_ptr<DeviceTarget> Device;
  DiagnosticList Diags;
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> Module;
};

} // namespace gpucc

#endif
