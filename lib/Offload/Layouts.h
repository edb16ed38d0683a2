// Finds where two sides lay a type out differently.

#ifndef GPUCC_LIB_OFFLOAD_LAYOUTS_H
#define GPUCC_LIB_OFFLOAD_LAYOUTS_H

#include "gpucc/Offload/Agreement.h"
#include <set>

namespace gpucc::offload {

class LayoutComparison {
public:
  LayoutComparison(const Side &Host, const Side &Device)
      : Host(Host), Device(Device) {}

  /// Follows pointers. \p What names the value, which is declared \p At. A pair
  /// of classes is looked at once, so that one fault gives one message.
  std::optional<Remark> compare(TypeId OnHost, TypeId OnDevice,
                                const std::string &What, const Place &At);

private:
  std::optional<Remark> compareRecords(TypeId OnHost, TypeId OnDevice,
                                       const Place &At);
  std::string both(const std::string &OnHost,
                   const std::string &OnDevice) const;

  const Side &Host, &Device;
  std::set<std::pair<TypeId, TypeId>> Seen;
};

} // namespace gpucc::offload

#endif
