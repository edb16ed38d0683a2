// Ends a compile that outgrows its memory with an error.

#ifndef GPUCC_SUPPORT_MEMORYWATCH_H
#define GPUCC_SUPPORT_MEMORYWATCH_H

namespace gpucc {

/// While one exists, a program's memory is held to limits::memoryBytes().
struct MemoryWatch {
  MemoryWatch();
  MemoryWatch(const MemoryWatch &) : MemoryWatch() {}
  MemoryWatch &operator=(const MemoryWatch &) = default;
  ~MemoryWatch();

  /// Until this is called, a watch does nothing: it needs a signal and a timer,
  /// which a library may not take.
  static void enable();
};

/// While one exists, the limit allows for one more compile, on a further
/// thread.
struct MemoryShare {
  MemoryShare();
  MemoryShare(const MemoryShare &) = delete;
  MemoryShare &operator=(const MemoryShare &) = delete;
  ~MemoryShare();
};

} // namespace gpucc

#endif
