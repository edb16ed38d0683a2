// Turns names from a kernel's source into text that is safe in a host header.

#ifndef GPUCC_LIB_INTERFACE_HOSTNAMES_H
#define GPUCC_LIB_INTERFACE_HOSTNAMES_H

#include <set>
#include <string>

namespace gpucc {

/// The identifiers of one scope.
class HostScope {
public:
  /// Returns an identifier like \p Name that is valid in C and C++, and new
  /// here.
  std::string claim(std::string_view Name);
  bool has(const std::string &Name) const { return Taken.count(Name); }

private:
  std::set<std::string> Taken;
};

std::string hostComment(std::string_view Text);

} // namespace gpucc

#endif
