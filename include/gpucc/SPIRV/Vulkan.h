// What a shader asks of a Vulkan device, beyond what SPIR-V's grammar says.

#ifndef GPUCC_SPIRV_VULKAN_H
#define GPUCC_SPIRV_VULKAN_H

#include "gpucc/Device/Vulkan.h"
#include "gpucc/SPIRV/Environment.h"
#include "llvm/ADT/DenseSet.h"

namespace gpucc::spirv {

struct DeviceNeed {
  /// A host enables features and extensions, and only looks at properties.
  enum Kinds { Feature, Property, Extension } Kind;
  /// Vulkan's.
  std::string Name;
  /// As in "the Int64 capability".
  std::string Because;
  std::vector<const Instruction *> Users;
  /// It follows from a declaration, which a target allows or does not.
  bool IsDeclared = false;
  /// Several needs share this capability, and the instructions decide.
  std::optional<Capability> Refines;
  /// Every device has it from this release on, and an extension is then no
  /// longer enabled. Zero for never.
  unsigned CoreFrom = 0;

  bool isCoreIn(unsigned Release) const {
    return CoreFrom && Release >= CoreFrom;
  }
};

/// All that a module needs of a device of Vulkan 1.1, and nothing else. The
/// interface may be null.
std::vector<DeviceNeed> vulkanNeeds(const ModuleIndex &Index,
                                    const Requirements &Needs,
                                    const KernelInterface *Interface);

/// A set of widths of floats is their sum, so 96 is float and double.
using FloatWidths = unsigned;
FloatWidths floatsComputedWith(const ModuleIndex &Index);

/// The widths to which to give \p Mode, for as many of \p Wanted as the device
/// can. It may tie widths together, and all of those that are \p Used have to
/// go along.
FloatWidths widthsFor(spv::ExecutionMode Mode, FloatWidths Wanted,
                      FloatWidths Used, const DeviceProfile &Device);

/// The entry points that give tied widths different modes.
std::vector<Mismatch> checkIndependence(const ModuleIndex &Index,
                                        const DeviceProfile &Device);

/// The functions of the entry points that work with sub-groups.
llvm::DenseSet<Id> subGroupKernels(const ModuleIndex &Index);

/// Asks that the lanes of \p Kernels come together after each branch, in the
/// strongest way that the target has on offer, if it has any.
void askForReconvergence(Module &M, const llvm::DenseSet<Id> &Kernels,
                         const TargetEnvironment &Target);

/// Checks a module against the device that is to run it. Then asks for what
/// OpenCL promises, but a module for any device cannot rely on: denormal
/// doubles, and reconvergence.
llvm::Expected<vulkan::FittedModule> fitToDevice(Module M,
                                                 const DeviceProfile &Device);

} // namespace gpucc::spirv

#endif
