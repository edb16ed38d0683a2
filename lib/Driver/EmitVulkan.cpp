// From linked IR to a validated compute shader.

#include "Job.h"

namespace gpucc {

std::string emitVulkan(Attempt &A, Unit &) {
  A.Diags.error("gpucc cannot compile for " + A.J.Opts.Environment.name() +
                "; only gpucc inspect takes a Vulkan environment");
  return {};
}

} // namespace gpucc
