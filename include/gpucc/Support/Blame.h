// Code that is not gpucc's, and that runs in its process.

#ifndef GPUCC_SUPPORT_BLAME_H
#define GPUCC_SUPPORT_BLAME_H

#include <functional>
#include <string>

namespace gpucc {

/// Until this is called with null, an invalid access on any thread is reported
/// in the words that \p Describe gives, and not as a bug of gpucc's. That runs
/// in the signal's handler, and has some seconds.
void blameInvalidAccesses(const std::function<std::string()> *Describe);

} // namespace gpucc

#endif
