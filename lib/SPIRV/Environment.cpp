#include "gpucc/SPIRV/Environment.h"

using namespace llvm;

namespace gpucc::spirv {

static constexpr Environment Rows[] = {
    {"opencl1.2", version(1, 0), SPV_ENV_OPENCL_1_2},
    {"opencl2.0", version(1, 0), SPV_ENV_OPENCL_2_0},
    {"opencl2.1", version(1, 0), SPV_ENV_OPENCL_2_1},
    {"opencl2.2", version(1, 2), SPV_ENV_OPENCL_2_2},
    {"opencl3.0", version(1, 4), std::nullopt},
};

ArrayRef<Environment> environments() { return Rows; }

const Environment *findEnvironment(StringRef Name) {
  for (const Environment &Row : Rows)
    if (Row.Name == Name)
      return &Row;
  return nullptr;
}

std::vector<std::string> featureExtensions() {
  return {"SPV_EXT_shader_atomic_float16_add",
          "SPV_EXT_shader_atomic_float_add",
          "SPV_EXT_shader_atomic_float_min_max",
          "SPV_INTEL_bfloat16_conversion",
          "SPV_INTEL_device_side_avc_motion_estimation",
          "SPV_INTEL_media_block_io",
          "SPV_INTEL_split_barrier",
          "SPV_INTEL_subgroups",
          "SPV_KHR_bit_instructions",
          "SPV_KHR_cooperative_matrix",
          "SPV_KHR_integer_dot_product",
          "SPV_KHR_shader_clock",
          "SPV_KHR_subgroup_rotate",
          "SPV_KHR_uniform_group_instructions"};
}

} // namespace gpucc::spirv
