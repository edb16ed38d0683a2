// What a module truly needs, whatever it declares, and why.

#ifndef GPUCC_SPIRV_REQUIREMENTS_H
#define GPUCC_SPIRV_REQUIREMENTS_H

#include "gpucc/SPIRV/Grammar.h"
#include "gpucc/SPIRV/ModuleIndex.h"
#include <map>
#include <set>

namespace gpucc::spirv {

/// A rule that instructions of the module fall under.
struct Need {
  const Rule *Asks;
  /// The kind of operand that the rule is for, if any.
  llvm::StringRef Kind;
  /// Empty for a rule about the module as a whole.
  std::vector<const Instruction *> Users;

  /// As in "StorageClass Generic in OpTypePointer".
  std::string describe() const;
};

/// An optional feature of OpenCL that instructions need, and that their
/// capabilities do not tell.
struct FeatureNeed {
  /// Macros of OpenCL C, with spaces between them.
  std::string AnyOf;
  std::string Because;
  /// A device may have this capability with another feature alone.
  std::optional<Capability> Within;
  std::vector<const Instruction *> Users;
};

struct CapabilityUse {
  bool IsDeclared = false;
  /// Removing its declaration would leave a need unmet.
  bool IsNecessary = false;
  /// A declared or needed capability that brings this one along.
  std::optional<Capability> ImpliedBy;
  /// Indices into Requirements::Needs.
  std::vector<size_t> Reasons;
};

struct ExtensionUse {
  bool IsDeclared = false;
  std::vector<size_t> Reasons;
};

struct Requirements {
  std::vector<Need> Needs;
  /// Each that is declared, needed, or implied by one of those.
  std::map<Capability, CapabilityUse> Capabilities;
  std::map<std::string, ExtensionUse, std::less<>> Extensions;
  /// The versions that the module could claim, with its extensions as they are.
  Version MinVersion = version(1, 0), MaxVersion = version(1, 6);
  /// The needs that rule out 1.0, and 1.6.
  std::vector<size_t> MinReasons, MaxReasons;
  std::vector<FeatureNeed> OpenCLFeatures;
};

/// The rules that a module's instructions fall under, in order of first use.
std::vector<Need> findNeeds(const ModuleIndex &Index);
/// Empty for a shader.
std::vector<FeatureNeed> findFeatureNeeds(const ModuleIndex &Index);
Requirements analyze(const ModuleIndex &Index);

/// For an atomic sum, or else a minimum or maximum, of floats of \p Bits bits.
Capability floatAtomicCapability(bool IsSum, unsigned Bits);
/// What that needs besides, through a pointer to \p Storage.
llvm::SmallVector<FeatureNeed, 2> floatAtomicNeeds(bool IsSum, unsigned Bits,
                                                   spv::StorageClass Storage);

/// Makes a module of ours declare what it needs, and claim the lowest version
/// that it can.
void declareRequirements(Module &M);

} // namespace gpucc::spirv

#endif
