// What -fsanitize=address asks about a pointer whose origin the compiler cannot see.

#include "../Library.h"

/// The offset of \p address in its allocation, and the size of that, or -1 if it is in none. The end
/// of an allocation belongs to it. \p table has a count, and then each one's address and size.
__attribute__((const, noinline)) ulong2 __gpucc_find_allocation(const global ulong *table,
                                                                ulong address) {
  // Null comes first, and has no bytes.
  ulong start = 0, size = 0;
  for (uint low = 0, high = table[0]; low < high;) {
    uint middle = (low + high) / 2;
    if (table[1 + 2 * middle] <= address) {
      start = table[1 + 2 * middle];
      size = table[2 + 2 * middle];
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return (ulong2)(address - start, address - start <= size ? size : -1);
}
