#ifndef GPUCC_SUPPORT_FAREWELL_H
#define GPUCC_SUPPORT_FAREWELL_H

#include <string_view>

namespace gpucc {

/// A ChildProcess that ends its messages with this, and closes its streams, has
/// succeeded. Nobody waits for the system to take its memory back.
inline constexpr std::string_view Farewell = "gpucc: the output is complete\n";

} // namespace gpucc

#endif
