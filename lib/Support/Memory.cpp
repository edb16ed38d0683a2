#include "gpucc/Support/Memory.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include <malloc.h>
#include <sys/mman.h>

using namespace llvm;

namespace gpucc {

/// Releases the mapping that holds this function, unless some of it exists only
/// in memory, as where a debugger has set a breakpoint.
static void releaseOwnCode() {
  auto Mappings = MemoryBuffer::getFileAsStream("/proc/self/smaps");
  if (!Mappings)
    return;
  auto *Self = reinterpret_cast<char *>(&releaseOwnCode);
  auto Address = reinterpret_cast<uintptr_t>(Self);
  uintptr_t Start = 0, End = 0;
  bool IsOwn = false;
  for (line_iterator Lines(**Mappings); !Lines.is_at_end(); ++Lines) {
    StringRef Line = *Lines;
    if (!IsOwn) {
      IsOwn = !Line.consumeInteger(16, Start) && Line.consume_front("-") &&
              !Line.consumeInteger(16, End) && Line.contains(" /") &&
              Start <= Address && Address < End;
    } else if (Line.consume_front("Anonymous:")) {
      if (Line.trim() == "0 kB")
        madvise(Self - (Address - Start), End - Start, MADV_DONTNEED);
      return;
    }
  }
}

void makeRoomFor(size_t InputSize) {
  // Below this, the faults that follow cost more than the room is worth.
  constexpr size_t Large = 1 << 20;
  if (InputSize < Large)
    return;
  malloc_trim(0);
  releaseOwnCode();
}

} // namespace gpucc
