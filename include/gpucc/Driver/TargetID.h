// A device as flags, bundles and IR name it. What the names mean is in the
// table of lib/Driver/Targets/Table.cpp.

#ifndef GPUCC_DRIVER_TARGETID_H
#define GPUCC_DRIVER_TARGETID_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

struct Options;

struct TargetID {
  std::string Triple = "spirv64";
  /// With its features in canonical order, as in "gfx90a:sramecc-:xnack+".
  /// Empty if the triple has no processors.
  std::string Processor;
  /// Empty unless the triple has several, and this is not its usual one.
  std::string API;

  /// Each gives nothing for what is not one of gpucc's devices.
  static std::optional<TargetID> ofTriple(llvm::StringRef Triple);
  static std::optional<TargetID> ofBundleId(llvm::StringRef Id);
  static std::optional<TargetID> ofModule(const llvm::Module &M);
  /// The device for code that neither flags nor inputs give one.
  static TargetID defaultFor(const Options &Opts);

  static std::vector<TargetID> defaultsForHIP(const Options &Opts);

  /// The devices that --target and --offload-arch ask for, each once.
  static llvm::Expected<std::vector<TargetID>>
  parse(llvm::StringRef Triple, llvm::ArrayRef<std::string> Processors,
        const Options &Opts);
  /// Fails if a runtime could not choose among these.
  static llvm::Error checkTogether(llvm::ArrayRef<TargetID> Devices);
  /// The macros by which HIP's headers know the platform that has them all.
  static std::vector<llvm::StringRef>
  platformOf(llvm::ArrayRef<TargetID> Devices);
  /// There are some, and gpucc's runtime can run none.
  static bool needAMDRuntime(llvm::ArrayRef<TargetID> Devices);
  static bool isModuleExtension(llvm::StringRef Extension);

  std::string name() const {
    return !API.empty() ? API : Processor.empty() ? Triple : Processor;
  }
  /// It has a processor if it needs one.
  bool isComplete() const;
  /// Its name in a bundle, for finished code or for IR.
  std::string bundleId(bool IsFinished) const;
  llvm::StringRef moduleExtension() const;

  bool operator==(const TargetID &Other) const {
    return Triple == Other.Triple && Processor == Other.Processor &&
           API == Other.API;
  }
  bool operator!=(const TargetID &Other) const { return !(*this == Other); }
};

/// The architecture of each AMD GPU in this machine.
std::vector<std::string>
nativeGPUs(llvm::StringRef Topology = "/sys/class/kfd/kfd/topology/nodes");

} // namespace gpucc

#endif
