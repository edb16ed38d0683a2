// The target environments that can be named on the command line.

#ifndef GPUCC_SPIRV_ENVIRONMENT_H
#define GPUCC_SPIRV_ENVIRONMENT_H

#include "gpucc/SPIRV/Module.h"
#include <optional>

namespace gpucc::spirv {

struct Environment {
  llvm::StringLiteral Name;
  Version MaxVersion;
  /// What spirv-val calls it. Without one, only the version's rules are
  /// checked.
  std::optional<spv_target_env> Validator;
};

llvm::ArrayRef<Environment> environments();
const Environment *findEnvironment(llvm::StringRef Name);

/// The extensions that the translator uses only for a feature that the source
/// asks for, and never as a hint.
std::vector<std::string> featureExtensions();

} // namespace gpucc::spirv

#endif
