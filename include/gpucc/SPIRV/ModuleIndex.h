// Look-ups by id into a module: definitions, names, decorations and linkage.
// An index is a snapshot, and does not outlive an edit of its module.

#ifndef GPUCC_SPIRV_MODULEINDEX_H
#define GPUCC_SPIRV_MODULEINDEX_H

#include "gpucc/SPIRV/Module.h"
#include "gpucc/Support/Diagnostics.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>

namespace gpucc::spirv {

struct Decoration {
  spv::Decoration Kind;
  /// The struct member that it is on, if any.
  std::optional<uint32_t> Member;
  const Instruction *Source;
  /// The index of its first argument among the operands of Source.
  size_t FirstArgument;
};

struct LinkedSymbol {
  llvm::StringRef Name;
  spv::LinkageType Linkage;
  Id Target;
  bool IsFunction;
};

class ModuleIndex {
public:
  explicit ModuleIndex(const Module &M);

  const Module &module() const { return M; }
  /// Needs an id that the module defines.
  const Instruction &definition(Id Target) const {
    return *Definitions.lookup(Target);
  }
  /// Null if \p Target is not a function.
  const Function *function(Id Target) const { return Functions.lookup(Target); }
  /// The debug name, or else the linkage name, or else empty.
  llvm::StringRef name(Id Target) const { return Names.lookup(Target); }
  /// Including those that come through a decoration group.
  llvm::SmallVector<Decoration> decorations(Id Target) const;
  std::optional<Decoration> decoration(Id Target, spv::Decoration Kind) const;
  /// Imports and exports, without the built-in variables.
  std::vector<LinkedSymbol> symbols() const;
  /// The ids of the functions and globals that a function uses, itself or
  /// through its calls, in order of first use. It starts with the function.
  std::vector<Id> reachableFrom(Id Root) const;

  struct Use {
    Id Function;
    /// Unknown if no such instruction has a line.
    SourcePlace Place;
  };
  /// In each function that has one, the first instruction that is among
  /// \p Targets, or depends on one of them.
  std::vector<Use> firstUses(llvm::ArrayRef<const Instruction *> Targets) const;

private:
  struct GroupUse {
    Id Group;
    std::optional<uint32_t> Member;
  };

  const Module &M;
  llvm::DenseMap<Id, const Instruction *> Definitions;
  llvm::DenseMap<Id, const Function *> Functions;
  llvm::DenseMap<Id, llvm::StringRef> Names;
  llvm::DenseMap<Id, llvm::SmallVector<Decoration, 1>> Decorations;
  llvm::DenseMap<Id, llvm::SmallVector<GroupUse, 1>> Groups;
};

} // namespace gpucc::spirv

#endif
