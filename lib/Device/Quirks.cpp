#include "gpucc/Device/Quirks.h"
#include "gpucc/Device/Profile.h"
#include <cstdlib>

namespace gpucc::opencl {

/// A runtime may read it whenever it compiles, so it stays. A user's own wins.
static void set(const char *Variable, const char *Value) {
  setenv(Variable, Value, /*replace=*/0);
}

static bool isIntelCPU(const Device &D) {
  return D.Platform == "Intel(R) OpenCL" &&
         D.value<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
}

void setUpRuntime(const Device &D) {
  if (D.isPoCL()) {
    // barrier-regions: its usual method copies the code between barriers, and
    // goes wrong where a branch or a loop decides on one.
    set("POCL_WORK_GROUP_METHOD", "cbs");
    // repeated-loads: it computes a value again where it is needed, loads and
    // all, also beyond the barriers that it puts around an inner loop.
    set("POCL_PREGION_VALUE_REMAT", "0");
    // branch-after-loop: with those barriers, the whole work-group takes one
    // side of a branch that follows the loop.
    set("POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
  }
  // recomputed-values: to keep fewer values across a barrier it computes them
  // again, from loads that it then keeps only once for the work-group. An
  // option that it does not know is fatal, so only releases that have it get
  // it.
  // stale-aliases: it keeps the address of a local variable in memory across a
  // barrier, after it has concluded that nothing does.
  if (isIntelCPU(D) && D.text(CL_DRIVER_VERSION).rfind("2026.", 0) == 0)
    set("CL_CONFIG_LLVM_OPTIONS", "-sycl-barrier-copy-instruction-threshold=0 "
                                  "-enable-global-analyses=false");
}

words::Module adaptModule(const Device &D, words::Module Module) {
  if (!profileOf(D).has(SystemScope))
    narrowScopes(Module);
  if (D.isPoCL())
    touchPrivateVariables(Module);
  if (isIntelCPU(D))
    inlineThreeLaneFunctions(Module);
  return Module;
}

std::set<std::string> unfitForSubGroups(const Device &D,
                                        const words::Module &Module,
                                        unsigned Width) {
  if (!isIntelCPU(D))
    return {};
  // emulated-sub-groups: the hint turns the vectoriser off, and what stands in
  // for its lanes goes wrong in a loop with a barrier.
  std::set<std::string> Kernels = kernelsWithVectorHint(Module);
  // slow-shuffles: it has no vector code for a wider shuffle, which then takes
  // several times as long as one through local memory.
  constexpr unsigned WidestVector = 16;
  if (Width > WidestVector)
    Kernels.merge(kernelsWithShuffles(Module));
  return Kernels;
}

} // namespace gpucc::opencl
