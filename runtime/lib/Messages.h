// Delivers what kernels print, and notices their failures.
//
// Each launch that can do either has a buffer to itself. So a buffer is read
// only after its kernel has finished, which is all that some devices
// allow, and output appears in the order of the launches.

#ifndef GPUCC_RUNTIME_MESSAGES_H
#define GPUCC_RUNTIME_MESSAGES_H

#include "Module.h"
#include <functional>
#include <string_view>

namespace gpucc::hip {

/// An empty MessageBuffer. If many are in use, this first waits for some.
AllocationRef takeMessageBuffer(Device &D);

/// What one launch may leave for the host. Either buffer may be null.
struct Reports {
  std::shared_ptr<const Kernel> Code;
  AllocationRef Messages, Checks;
};

/// Calls \p Launch, and has the buffers read when its command has finished. No
/// thread can see the command finished and miss them.
Command expectMessages(Reports Buffers, const std::function<Command()> &Launch,
                       Device &D);

/// Prints the records of every kernel that has finished.
void deliverMessages();

} // namespace gpucc::hip

#endif
