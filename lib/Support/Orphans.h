// The child processes of a compile that was abandoned.

#ifndef GPUCC_LIB_SUPPORT_ORPHANS_H
#define GPUCC_LIB_SUPPORT_ORPHANS_H

namespace gpucc {

/// Destroys every ChildProcess that this thread has started. Their owners must
/// be gone, with the frames that a crash has skipped.
void destroyOrphans();

} // namespace gpucc

#endif
