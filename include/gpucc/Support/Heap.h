// Spares a compile its page faults, which are several percent of its time.

#ifndef GPUCC_SUPPORT_HEAP_H
#define GPUCC_SUPPORT_HEAP_H

#include <cstdint>
#include <memory>
#include <sys/mman.h>

namespace gpucc {

/// What the heap grows by at once.
inline constexpr int HeapReserve = 64 << 20;

/// Asks for huge pages in what this thread allocates next. The result keeps the
/// small pages before them in use.
[[nodiscard]] inline std::unique_ptr<char[]> preferHugePages() {
  constexpr size_t Page = 4 << 10, HugePage = 2 << 20;
  std::unique_ptr<char[]> Skipped(new char[HugePage]);
  char *Start = Skipped.get() +
                (Page - reinterpret_cast<uintptr_t>(Skipped.get()) % Page);
  madvise(Start, HeapReserve - 2 * HugePage, MADV_HUGEPAGE);
  return Skipped;
}

} // namespace gpucc

#endif
