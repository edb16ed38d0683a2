// The forms of an interface that people and hosts read.

#ifndef GPUCC_INTERFACE_REPORTS_H
#define GPUCC_INTERFACE_REPORTS_H

#include "gpucc/Interface/JSON.h"

namespace gpucc {

/// Tables of how each argument is passed, and drawings of the records.
std::string toText(const KernelInterface &Interface,
                   const ResourceMap &Resources);

/// A C and C++ header that declares the kernels' argument types for a host.
/// For shaders it also has what Vulkan's calls take.
std::string toHeader(const KernelInterface &Interface);

/// A feature or an extension of Vulkan that a module needs.
struct VulkanNeed {
  std::string Name;
  /// The release from which it is not to be enabled, such as 120; or zero.
  unsigned CoreFrom = 0;
};
/// The same, with what the host has to enable. Only the module shows that.
std::string toHeader(const KernelInterface &Interface,
                     const std::vector<VulkanNeed> &Needs);

struct Change {
  /// A host that was written for the old interface would go wrong.
  bool BreaksHosts;
  std::string Description;
};
std::vector<Change> diff(const KernelInterface &Old,
                         const KernelInterface &New);

/// A kernel as its source declares it.
std::string signatureOf(const FunctionInterface &Kernel);

/// Escapes control characters, so that a name cannot steer a terminal.
std::string printable(std::string_view Text);

/// Lines of cells, padded into columns.
std::string toColumns(const std::vector<std::vector<std::string>> &Rows);

} // namespace gpucc

#endif
