// Spares a compile its page faults, which are several percent of its time.

#ifndef GPUCC_SUPPORT_HEAP_H
#define GPUCC_SUPPORT_HEAP_H

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <sys/mman.h>

namespace gpucc {

/// What the heap grows by at once.
inline constexpr int HeapReserve = 64 << 20;

/// Asks for huge pages in what this thread allocates next. The result keeps the
/// small pages before them in use.
[[nodiscard]] inline auto preferHugePages() {
  constexpr size_t HugePage = 2 << 20, Header = 64;
  void *Skipped = malloc(HugePage);
  // One small page keeps all around it small, and malloc writes after a block.
  // So this one is to end just before a huge page begins.
  auto Start = reinterpret_cast<uintptr_t>(Skipped);
  size_t Size = 2 * HugePage - (Start + Header) % HugePage + Header;
  if (void *Longer = realloc(Skipped, Size - Header)) {
    Skipped = Longer;
    madvise(static_cast<char *>(Longer) + Size, HeapReserve - 3 * HugePage,
            MADV_HUGEPAGE);
  }
  return std::unique_ptr<void, decltype(&free)>(Skipped, free);
}

} // namespace gpucc

#endif
