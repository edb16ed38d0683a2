// Bitcode libraries, cut into small modules behind an index.
//
// Opening a library costs time for each of its symbols, even lazily, and ROCm's
// have fifteen thousand. With a pack, a compile reads only around what it
// calls.

#ifndef GPUCC_SUPPORT_LIBRARYPACK_H
#define GPUCC_SUPPORT_LIBRARYPACK_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm {
class Module;
}

namespace gpucc {

class LibraryPack {
public:
  /// Where two libraries define a symbol, the first counts.
  static std::string
  write(llvm::ArrayRef<std::unique_ptr<llvm::Module>> Libraries);

  static bool isPack(llvm::StringRef Bytes);
  explicit LibraryPack(llvm::StringRef Bytes) : Bytes(Bytes) {}

  /// The bitcode of the module that defines \p Symbol; empty if none does.
  llvm::StringRef find(llvm::StringRef Symbol) const;

private:
  llvm::StringRef Bytes;
};

} // namespace gpucc

#endif
