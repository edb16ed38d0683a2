#ifndef GPUCC_LIB_DEVICE_VULKAN_KHRONOSPROFILES_H
#define GPUCC_LIB_DEVICE_VULKAN_KHRONOSPROFILES_H

#include "gpucc/Device/Profile.h"
#include <nlohmann/json_fwd.hpp>

namespace gpucc::vulkan {

/// What all the profiles of \p Document have, or \p Only the one of that name.
/// Throws a Failure, or a std::exception if the document is damaged.
DeviceProfile readKhronosProfiles(const nlohmann::json &Document,
                                  const std::string &Only);

} // namespace gpucc::vulkan

#endif
