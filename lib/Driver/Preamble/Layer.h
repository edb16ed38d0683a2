// One precompiled header, with what Clang's own format leaves out.

#ifndef GPUCC_LIB_DRIVER_PREAMBLE_LAYER_H
#define GPUCC_LIB_DRIVER_PREAMBLE_LAYER_H

#include "gpucc/Support/Cache.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace gpucc {

struct Layer {
  /// Part of each key. Raise it whenever a layer would be stored or built
  /// differently.
  static constexpr unsigned Version = 3;

  /// What is at a path. Any other value is the hash of a file that was read.
  enum Finding : uint64_t { Nothing, Folder, UnreadFile, Other };

  std::string pack() const;
  static Layer unpack(Cache::Entry Stored);
  /// Whether each path that Clang tried would give the same today.
  bool isCurrent() const;
  uint64_t countFiles() const;
  bool mentions(llvm::StringRef Name) const;

  /// Empty if the headers cannot be precompiled.
  llvm::StringRef AST;
  Cache::Entry Storage = {};

  std::map<std::string, uint64_t> Lookups;
  /// How many files those that were read are. `#pragma once` tells a link from
  /// a copy.
  uint64_t DistinctFiles = 0;
  /// In the order of a dependency file, and whether each is a system header.
  std::vector<std::pair<std::string, bool>> Dependencies;
  /// Headers whose names Clang has made absolute in the AST.
  std::vector<std::string> Spellings;

  /// IDs of what has to be emitted, in the order in which Clang came to it.
  std::vector<uint64_t> Required;
  /// IDs of the functions that have an error if they are ever emitted.
  std::vector<uint64_t> FaultyIfEmitted;
  /// IDs of the device's variables that the host uses.
  std::vector<uint64_t> UsedByHost;
  /// The next value of __COUNTER__.
  uint64_t Counter = 0;

  /// If GPUs share it, the macros of the one that it was built for, and the
  /// sorted hashes of the names whose being a macro or not makes a difference.
  std::string TargetMacros;
  std::vector<uint64_t> Mentioned;
  /// That processor and its features, if the headers have asked for one.
  std::string Processor;
};

/// The real file system, which fills \p Lookups as it is used.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
recordLookups(std::map<std::string, uint64_t> &Lookups);

} // namespace gpucc

#endif
