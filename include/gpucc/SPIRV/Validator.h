// Validation and disassembly, by SPIRV-Tools.

#ifndef GPUCC_SPIRV_VALIDATOR_H
#define GPUCC_SPIRV_VALIDATOR_H

#include "gpucc/SPIRV/Module.h"
#include <optional>

namespace gpucc::spirv {

struct Invalidity {
  std::string Message;
  /// Of the instruction at fault, from 1. Zero if the validator names none.
  size_t Number = 0;

  /// Null if there is none.
  const Instruction *instructionIn(const Module &M) const;
};

/// The environment in which only the rules of a SPIR-V version hold.
spv_target_env universalEnvironment(Version V);

std::optional<Invalidity> validate(llvm::ArrayRef<uint32_t> Words,
                                   spv_target_env Env);
inline std::optional<Invalidity> validate(const Module &M, spv_target_env Env) {
  return validate(toWords(M), Env);
}

/// The same for a module from a file, as an error that gives the word.
llvm::Error checkValid(const Module &M, spv_target_env Env);
inline llvm::Error checkValid(const Module &M) {
  return checkValid(M, universalEnvironment(M.SPIRVVersion));
}

llvm::Expected<std::string> disassemble(const Module &M);
llvm::Expected<std::string> assemble(llvm::StringRef Text, Version V);

} // namespace gpucc::spirv

#endif
