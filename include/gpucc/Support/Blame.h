// Code that is not gpucc's, and that runs in its process.

#ifndef GPUCC_SUPPORT_BLAME_H
#define GPUCC_SUPPORT_BLAME_H

namespace gpucc {

/// Until this is called with null, an invalid access on any thread is reported
/// as \p Message, and not as a bug of gpucc's.
void blameInvalidAccesses(const char *Message);

} // namespace gpucc

#endif
