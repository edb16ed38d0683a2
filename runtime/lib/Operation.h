// Work for a stream, as values.
//
// An operation owns its argument bytes and refers to nothing of the call that
// made it, so it can be kept, and submitted any number of times.

#ifndef GPUCC_RUNTIME_OPERATION_H
#define GPUCC_RUNTIME_OPERATION_H

#include "Module.h"
#include "Region.h"
#include <cstring>
#include <functional>
#include <variant>

namespace gpucc::hip {

struct Launch {
  /// It keeps its module too.
  std::shared_ptr<const Kernel> Code;
  dim3 Grid, Block;
  /// The dynamic shared memory.
  size_t SharedBytes;
  /// The declared ones, each at the offset of its Kernel::Argument.
  std::vector<char> Arguments;

  char *pointer(size_t Offset) const {
    char *Pointer = nullptr;
    memcpy(static_cast<void *>(&Pointer), &Arguments[Offset], sizeof Pointer);
    return Pointer;
  }
  char *pointer(const Kernel::Argument &A) const { return pointer(A.Offset); }
};

/// The regions have the same extent.
struct Copy {
  Region To, From;
};

/// The region is in an allocation, and aligned for the value.
struct Fill {
  Region To;
  uint32_t Value;
  /// How many of its low bytes are repeated: 1, 2 or 4.
  size_t ValueBytes;
};

/// Does nothing, but has a place in the order.
struct Marker {
  /// Its fence may be asked for the time.
  bool IsTimed = false;
};

/// Runs on another thread, after the work before it and before the rest.
struct HostCall {
  std::function<void()> Task;
};

using Operation = std::variant<Launch, Copy, Fill, Marker, HostCall>;

} // namespace gpucc::hip

#endif
