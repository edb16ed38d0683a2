// Delivers what kernels print, and notices their failures.
//
// Each launch that can do either has a buffer to itself. So a buffer is read
// only after its kernel has finished, which is all that some devices
// allow, and output appears in the order of the launches.

#ifndef GPUCC_RUNTIME_MESSAGES_H
#define GPUCC_RUNTIME_MESSAGES_H

#include "Allocations.h"
#include <functional>
#include <string_view>

namespace gpucc::hip {

/// An empty MessageBuffer. If many are in use, this first waits for some.
AllocationRef takeMessageBuffer(Device &D);

/// Calls \p Launch, and has \p Buffer read when its command has finished. No
/// thread can see the command finished and miss the buffer.
Command expectMessages(AllocationRef Buffer,
                       const std::function<Command()> &Launch, Device &D,
                       const std::string &KernelName);

/// Prints the records of every kernel that has finished.
void deliverMessages();

} // namespace gpucc::hip

#endif
