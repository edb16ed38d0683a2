// Ownership of the objects of SPIRV-Tools' C interface.

#ifndef GPUCC_LIB_SPIRV_TOOLS_H
#define GPUCC_LIB_SPIRV_TOOLS_H

#include <memory>
#include <spirv-tools/libspirv.h>

namespace gpucc::spirv {

using ToolsContext = std::unique_ptr<spv_context_t, void (*)(spv_context)>;

inline ToolsContext makeContext(spv_target_env Env = SPV_ENV_UNIVERSAL_1_6) {
  return {spvContextCreate(Env), spvContextDestroy};
}

struct ToolsDiagnostic {
  ToolsDiagnostic() = default;
  ToolsDiagnostic(const ToolsDiagnostic &) = delete;
  ToolsDiagnostic &operator=(const ToolsDiagnostic &) = delete;
  ~ToolsDiagnostic() { spvDiagnosticDestroy(Handle); }

  const char *message() const {
    return Handle ? Handle->error : "no reason given";
  }

  spv_diagnostic Handle = nullptr;
};

} // namespace gpucc::spirv

#endif
