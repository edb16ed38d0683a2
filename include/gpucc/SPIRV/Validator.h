// Validation and disassembly, by SPIRV-Tools.

#ifndef GPUCC_SPIRV_VALIDATOR_H
#define GPUCC_SPIRV_VALIDATOR_H

#include "gpucc/SPIRV/Module.h"
#include <optional>

namespace gpucc::spirv {

struct Invalidity {
  std::string Message;
  /// The instruction at fault, if the validator names one.
  const Instruction *At = nullptr;
};

/// The environment in which only the rules of a SPIR-V version hold.
spv_target_env universalEnvironment(Version V);

std::optional<Invalidity> validate(const Module &M, spv_target_env Env);

/// The same for a module from a file, as an error that gives the word.
llvm::Error checkValid(const Module &M, spv_target_env Env);
inline llvm::Error checkValid(const Module &M) {
  return checkValid(M, universalEnvironment(M.SPIRVVersion));
}

llvm::Expected<std::string> disassemble(const Module &M);
llvm::Expected<std::string> assemble(llvm::StringRef Text, Version V);

} // namespace gpucc::spirv

#endif
