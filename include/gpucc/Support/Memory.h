// Keeps the stages of a large compile from adding up in the resident size, by
// which batch systems limit a job.

#ifndef GPUCC_SUPPORT_MEMORY_H
#define GPUCC_SUPPORT_MEMORY_H

#include <cstddef>

namespace gpucc {

/// Comes before a stage that works on \p InputSize bytes. If that is large,
/// gives the system the heap that earlier stages have freed, and the pages of
/// gpucc's own code, which return from the file's cache when they next run.
void makeRoomFor(size_t InputSize);

} // namespace gpucc

#endif
