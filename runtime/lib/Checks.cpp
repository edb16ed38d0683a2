#include "Checks.h"
#include "gpucc/Offload/Checks.h"
#include <cstdio>

namespace gpucc::hip {

AllocationRef makeChecks(const Launch &L, Device &D) {
  std::vector<MemoryRange> Ranges = rangesOnDevice();
  std::vector<uint64_t> Sizes = {L.SharedBytes, Ranges.size()};
  for (auto [Start, Size] : Ranges)
    Sizes.insert(Sizes.end(), {uintptr_t(Start), Size});
  std::string Bytes = offload::startOfChecks(Sizes);
  auto Buffer = std::make_shared<Allocation>(
      platform().MapsBuffers ? MemoryKind::Pinned : MemoryKind::Device,
      Bytes.size(), D);
  Buffer->write(0, Bytes.data(), Bytes.size());
  return Buffer;
}

void stopAtFault(const Allocation &Checks, const Kernel &K) {
  std::string Start(sizeof(offload::AccessFault), '\0');
  Checks.read(0, Start.data(), Start.size());
  std::string Fault = offload::describeFault(*K.Checks, *K.Signature, Start);
  if (Fault.empty())
    return;
  fflush(nullptr);
  fprintf(stderr, "gpucc: error: %s\n", Fault.c_str());
  _Exit(1);
}

} // namespace gpucc::hip
