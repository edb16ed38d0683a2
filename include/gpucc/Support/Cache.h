// What is kept between compiles, in the user's folder for caches.
//
// Nothing depends on it, so nothing here fails: an entry that cannot be
// written, or is not read back whole, is missing.

#ifndef GPUCC_SUPPORT_CACHE_H
#define GPUCC_SUPPORT_CACHE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gpucc {

class Cache {
public:
  /// Reads $GPUCC_CACHE_SIZE, and fails if that is no number of megabytes.
  static llvm::Expected<Cache> open();

  /// An entry is at an address that suits any type.
  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> File;
    llvm::StringRef Bytes;
    uint64_t Checksum;
  };

  /// \p Key is any text that decides the entry.
  std::optional<Entry> load(llvm::StringRef Key) const;
  /// Gives what load() would, whether or not it could be kept.
  Entry store(llvm::StringRef Key, std::string Bytes) const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  /// Empty if the cache is off.
  std::string Folder;
  uint64_t Limit = 0;
};

} // namespace gpucc

#endif
