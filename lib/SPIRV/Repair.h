// The parts of repairTranslation that have files of their own.

#ifndef GPUCC_LIB_SPIRV_REPAIR_H
#define GPUCC_LIB_SPIRV_REPAIR_H

#include "gpucc/SPIRV/Module.h"

namespace gpucc::spirv {

void repairTypes(Module &M);
void repairConstants(Module &M);

} // namespace gpucc::spirv

#endif
