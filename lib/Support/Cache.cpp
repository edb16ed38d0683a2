// An entry is a file that is named for the hash of its key, and ends with a
// checksum. It is replaced atomically and never changed, so compiles need no
// lock.

#include "gpucc/Support/Cache.h"
#include "gpucc/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <utime.h>

using namespace llvm;

namespace gpucc {

static constexpr size_t ChecksumBytes = sizeof(uint64_t);

Expected<Cache> Cache::open() {
  uint32_t Megabytes = 1024;
  if (StringRef Given = getenv("GPUCC_CACHE_SIZE");
      !Given.empty() && Given.getAsInteger(10, Megabytes))
    return createStringError("GPUCC_CACHE_SIZE is '" + Given +
                             "', and not a number of megabytes");
  Cache Result;
  Result.Limit = uint64_t(Megabytes) << 20;
  if (SmallString<128> Path; Megabytes && sys::path::cache_directory(Path) &&
                             sys::path::is_absolute(Path))
    Result.Folder = (Path + "/gpucc/preambles").str();
  return Result;
}

std::string Cache::pathOf(StringRef Key) const {
  // LLVM prunes only the files whose names begin so.
  return Folder + "/llvmcache-" +
         toHex(BLAKE3::hash<16>(arrayRefFromStringRef(Key)));
}

std::optional<Cache::Entry> Cache::load(StringRef Key) const {
  if (Folder.empty())
    return std::nullopt;
  std::string Path = pathOf(Key);
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File || (*File)->getBufferSize() < ChecksumBytes)
    return std::nullopt;
  StringRef Bytes = (*File)->getBuffer().drop_back(ChecksumBytes);
  uint64_t Checksum = xxh3_64bits(Bytes);
  if (Checksum != support::endian::read64le(Bytes.end()))
    return std::nullopt;
  // Pruning goes by the time of the last access, which few mounts keep.
  utime(Path.c_str(), nullptr);
  return Entry{std::move(*File), Bytes, Checksum};
}

Cache::Entry Cache::store(StringRef Key, std::string Bytes) const {
  uint64_t Checksum = xxh3_64bits(Bytes);
  Bytes.resize(Bytes.size() + ChecksumBytes);
  support::endian::write64le(&*(Bytes.end() - ChecksumBytes), Checksum);
  if (!Folder.empty() && Bytes.size() <= Limit &&
      !sys::fs::create_directories(Folder, /*IgnoreExisting=*/true,
                                   sys::fs::owner_all)) {
    consumeError(writeFile(pathOf(Key), Bytes));
    CachePruningPolicy Policy;
    Policy.Interval = std::chrono::seconds(0);
    Policy.MaxSizeBytes = Limit;
    pruneCache(Folder, Policy);
  }
  auto Copy = MemoryBuffer::getMemBufferCopy(Bytes);
  StringRef Kept = Copy->getBuffer().drop_back(ChecksumBytes);
  return {std::move(Copy), Kept, Checksum};
}

} // namespace gpucc
