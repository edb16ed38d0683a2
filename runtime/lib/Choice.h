// Chooses the back end and the devices that a program runs on.

#ifndef GPUCC_RUNTIME_CHOICE_H
#define GPUCC_RUNTIME_CHOICE_H

#include "Backend.h"

namespace gpucc::hip {

struct Choice {
  std::unique_ptr<Backend> Driver;
  /// At least one, the most preferred first.
  std::vector<Offer> Devices;
};

/// Among the devices with \p Text in their name. Fails, with the reasons, if
/// none can run HIP.
Choice chooseDevices(const std::string &Text);

} // namespace gpucc::hip

#endif
