#ifndef GPUCC_LIB_INTERFACE_VULKANHEADER_H
#define GPUCC_LIB_INTERFACE_VULKANHEADER_H

#include "HostNames.h"
#include "gpucc/Interface/Reports.h"

namespace gpucc {

/// The typedef that a header has for each argument.
using ArgumentTypes = std::map<const Parameter *, std::string>;

/// The part of a host header that is for Vulkan's calls. \p Needs may be null.
std::string forVulkan(const KernelInterface &Interface,
                      const ArgumentTypes &Typedefs,
                      const std::vector<VulkanNeed> *Needs, HostScope &Globals);

} // namespace gpucc

#endif
