// The headers with which a HIP source opens, precompiled.
//
// There are two layers. The prelude is what the flags include, and serves every
// source that has those flags. The opening is the source's own first lines, up
// to the last #include before any code.
//
//   Find.cpp     the layers for a compile, from the cache or from Build.cpp
//   Opening.cpp  where a source's opening ends
//   Build.cpp    precompiling one layer
//   Layer.cpp    its stored form, and whether it is still true
//   Sharing.cpp  which other GPUs it serves
//   Resume.cpp   starting Clang from where the layers end
//
// A compile goes through the layers even with the cache off, so that the cache
// cannot change its output.

#ifndef GPUCC_LIB_DRIVER_PREAMBLE_PREAMBLE_H
#define GPUCC_LIB_DRIVER_PREAMBLE_PREAMBLE_H

#include "../Job.h"
#include "Layer.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace clang {
class CompilerInstance;
class DependencyCollector;
class FrontendAction;
class LangOptions;
class Preprocessor;
} // namespace clang

namespace gpucc {

struct Preamble {
  /// Has no layers if the source or the flags allow none.
  static llvm::Expected<Preamble> find(const Job &J, const Input &In,
                                       const Invocation &How);

  /// Runs \p Action on what follows the layers, with the files of \p Disk.
  bool resume(clang::CompilerInstance &Clang, clang::FrontendAction &Action,
              llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk) const;
  void addDependencies(clang::DependencyCollector &To) const;

  llvm::SmallVector<std::shared_ptr<const Layer>, 2> Layers;
  /// How much of the source they cover.
  size_t OpeningBytes = 0;
  /// The directives that make another processor's layers ours.
  std::string Macros;
};

/// How many bytes of \p Source are its opening, which may be none.
size_t sizeOfOpening(llvm::StringRef Source,
                     const clang::LangOptions &Language);

/// Precompiles \p Text, as the start of the file \p Path, on top of \p Below.
/// The layer has no AST if going through it might change the program.
Layer buildLayer(const Job &J, const Invocation &How, const Preamble &Below,
                 llvm::StringRef Path, llvm::StringRef Text);

/// Has \p PP build a layer that other GPUs may use, and note in \p Into all
/// that it comes to learn of its own.
void prepareToShare(clang::Preprocessor &PP, const Invocation &How,
                    Layer &Into);

/// How a processor differs from the one that a layer was built for.
struct Differences {
  Differences(const Layer &Built, const Invocation &Wanted);

  /// The directives that turn the layer's macros into the processor's.
  std::string Macros;
  /// What the processor has in place of things that the layer has looked at.
  /// Only without any does the layer serve it.
  std::string Noticed;
};

} // namespace gpucc

#endif
