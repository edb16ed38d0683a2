// Resolves a call, by its name and its argument types, to a built-in.
// Builtins.def is the table.

#ifndef GPUCC_BUILTINS_CATALOGUE_H
#define GPUCC_BUILTINS_CATALOGUE_H

#include "gpucc/SPIRV/Grammar.h"
#include <optional>

namespace gpucc {

enum class BuiltinGroup {
  Extended,
  Select,
  Relational,
  WorkItem,
  Barrier,
  Atomic,
  AtomicFlag,
  AtomicFloat,
  Group,
  UniformGroup,
  NonUniformGroup,
  IntelGroup,
  DotProduct,
  Conversion,
  LoadStore,
  Image,
  AsyncCopy,
  Pipe,
  Enqueue,
  Clock,
  SpecConstant,
  CooperativeMatrix,
  Vendor,
  /// A `__spirv_` function, which names its instruction itself.
  Direct,
};

struct Builtin {
  static constexpr unsigned Many = ~0U;

  /// Without its parameter types.
  std::string Name;
  BuiltinGroup Group;
  /// As Builtins.def spells it, with the choice by type made.
  std::string Instruction;
  /// Over all the overloads of this name.
  unsigned MinArguments, MaxArguments;
  spirv::Capability Needs = spirv::Capability::Kernel;
  /// No built-in takes one of these types, so this is a namesake.
  bool HasForeignTypes = false;
  /// A bit for each argument that is of, or points to, an unsigned type.
  uint32_t UnsignedArguments = 0;
  /// The size of the scalar or vector that the first argument points to.
  unsigned PointeeBytes = 0;

  bool existsInSPIRV() const { return !Instruction.empty(); }
};

/// Returns nothing if the name is not that of a built-in.
std::optional<Builtin> findBuiltin(llvm::StringRef Symbol,
                                   unsigned ArgumentCount);

/// Whether the symbol starts with `__spirv_`, known or not.
bool isDirectSPIRVName(llvm::StringRef Symbol);

} // namespace gpucc

#endif
