#ifndef GPUCC_LIB_AMDGPU_OCCUPANCY_H
#define GPUCC_LIB_AMDGPU_OCCUPANCY_H

#include "gpucc/Interface/JSON.h"
#include "llvm/ADT/StringRef.h"

namespace gpucc::amdgpu {

/// Works out the occupancy from the rest of \p Used, for the largest
/// work-group. With \p SpansTwoUnits, that has a pair of compute units.
void addOccupancy(llvm::StringRef Processor, bool SpansTwoUnits,
                  KernelResources &Used);

} // namespace gpucc::amdgpu

#endif
