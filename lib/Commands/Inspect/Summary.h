// What gpucc inspect shows of a module. It is worked out once, as JSON, and the
// text is a view of that. docs/targets.md lists the fields.

#ifndef GPUCC_LIB_COMMANDS_INSPECT_SUMMARY_H
#define GPUCC_LIB_COMMANDS_INSPECT_SUMMARY_H

#include "gpucc/Interface/KernelInterface.h"
#include "gpucc/SPIRV/Environment.h"
#include "llvm/Support/JSON.h"

namespace gpucc {

/// Needs a valid module. \p Interface gives the source's names, if there is
/// one.
llvm::json::Object summarize(const spirv::ModuleIndex &Index,
                             const spirv::Requirements &Needs,
                             const KernelInterface *Interface);

std::string summaryText(const llvm::json::Object &Summary);

} // namespace gpucc

#endif
