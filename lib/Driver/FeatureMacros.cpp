// Shows the source only the OpenCL extensions and features that its target has,
// so that `#ifdef cl_khr_fp64` picks the right branch.
//
// Clang knows some of them, and takes -cl-ext for those. Its header defines the
// others for every SPIR-V target, and they are undefined again just after it.

#include "Job.h"
#include "clang/Basic/OpenCLOptions.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gpucc {
namespace {

constexpr llvm::StringLiteral KnownToClang[] = {
#define OPENCLEXTNAME(Name) #Name,
#include "clang/Basic/OpenCLExtensions.def"
};

constexpr llvm::StringLiteral InHeader[] = {
    "cl_ext_float_atomics",
    "cl_khr_extended_bit_ops",
    "cl_khr_integer_dot_product",
    "cl_khr_kernel_clock",
    "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_clustered_reduce",
    "cl_khr_subgroup_extended_types",
    "cl_khr_subgroup_non_uniform_arithmetic",
    "cl_khr_subgroup_non_uniform_vote",
    "cl_khr_subgroup_rotate",
    "cl_khr_subgroup_shuffle",
    "cl_khr_subgroup_shuffle_relative",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_ext_fp16_global_atomic_add",
    "__opencl_c_ext_fp16_global_atomic_load_store",
    "__opencl_c_ext_fp16_global_atomic_min_max",
    "__opencl_c_ext_fp16_local_atomic_add",
    "__opencl_c_ext_fp16_local_atomic_load_store",
    "__opencl_c_ext_fp16_local_atomic_min_max",
    "__opencl_c_ext_fp32_global_atomic_add",
    "__opencl_c_ext_fp32_global_atomic_min_max",
    "__opencl_c_ext_fp32_local_atomic_add",
    "__opencl_c_ext_fp32_local_atomic_min_max",
    "__opencl_c_ext_fp64_global_atomic_add",
    "__opencl_c_ext_fp64_global_atomic_min_max",
    "__opencl_c_ext_fp64_local_atomic_add",
    "__opencl_c_ext_fp64_local_atomic_min_max",
    "__opencl_c_ext_image_raw10_raw12",
    "__opencl_c_int64",
    "__opencl_c_integer_dot_product_input_4x8bit",
    "__opencl_c_integer_dot_product_input_4x8bit_packed",
    "__opencl_c_kernel_clock_scope_device",
    "__opencl_c_kernel_clock_scope_sub_group",
    "__opencl_c_kernel_clock_scope_work_group",
    "__opencl_c_read_write_images",
    "__opencl_c_work_group_collective_functions"};

/// Clang refuses a feature without the one that it rests on.
constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> RestsOn[] = {
    {"cl_khr_fp64", "__opencl_c_fp64"},
    {"__opencl_c_fp64", "cl_khr_fp64"},
    {"__opencl_c_3d_image_writes", "__opencl_c_images"},
    {"__opencl_c_3d_image_writes", "cl_khr_3d_image_writes"},
    {"cl_khr_3d_image_writes", "__opencl_c_3d_image_writes"},
    {"__opencl_c_read_write_images", "__opencl_c_images"},
    {"__opencl_c_pipes", "__opencl_c_generic_address_space"},
    {"__opencl_c_device_enqueue", "__opencl_c_generic_address_space"},
    {"__opencl_c_device_enqueue", "__opencl_c_program_scope_global_variables"},
    {"__opencl_c_integer_dot_product_input_4x8bit",
     "cl_khr_integer_dot_product"},
    {"__opencl_c_integer_dot_product_input_4x8bit_packed",
     "cl_khr_integer_dot_product"}};

/// A dependency collector is the one thing that sees every new preprocessor.
class Undefiner final : public DependencyCollector {
public:
  explicit Undefiner(std::string Lines) : Lines(std::move(Lines)) {}
  void attachToPreprocessor(Preprocessor &PP) override {
    std::string Text = PP.getPredefines();
    if (size_t Header = Text.find("#include \"opencl-c");
        Header != std::string::npos)
      PP.setPredefines(Text.insert(Text.find('\n', Header) + 1, Lines));
  }
  void attachToASTReader(ASTReader &) override {}

private:
  std::string Lines;
};

} // namespace

std::vector<StringRef> missingFeatures(const spirv::TargetEnvironment &Target) {
  std::vector<StringRef> Missing;
  for (StringRef Macro :
       llvm::concat<const llvm::StringLiteral>(KnownToClang, InHeader))
    if (!Macro.contains("cl_clang_") && !Target.hasOpenCLFeature(Macro))
      Missing.push_back(Macro);
  for (auto [Feature, Base] : RestsOn)
    if (llvm::is_contained(Missing, Base))
      Missing.push_back(Feature);
  return Missing;
}

void hideMissingFeatures(CompilerInstance &Clang,
                         const spirv::TargetEnvironment &Target) {
  if (!Clang.getLangOpts().OpenCL)
    return;
  std::vector<std::string> Switches;
  std::string Lines;
  for (StringRef Macro : missingFeatures(Target)) {
    if (llvm::is_contained(KnownToClang, Macro))
      Switches.push_back("-" + Macro.str());
    if (llvm::is_contained(InHeader, Macro))
      Lines += "#undef " + Macro.str() + "\n";
  }
  // The user's own -cl-ext comes later, and has the last word.
  std::vector<std::string> &Written =
      Clang.getTargetOpts().OpenCLExtensionsAsWritten;
  Written.insert(Written.begin(), Switches.begin(), Switches.end());
  // The marker makes these lines a system header's, whose names may be
  // reserved.
  if (!Lines.empty())
    Clang.addDependencyCollector(std::make_shared<Undefiner>(
        "# 1 \"<target>\" 1 3\n" + Lines + "# 1 \"<built-in>\" 2\n"));
  if (Target.base().IsEmbedded ||
      (Target.profile() && Target.profile()->IsEmbedded))
    Clang.getPreprocessorOpts().addMacroDef("__EMBEDDED_PROFILE__=1");
  if (Target.isVulkan())
    Clang.getPreprocessorOpts().addMacroDef(
        "__VULKAN__=" + std::to_string(Target.base().Release));
  else if (!Target.allows(spirv::Capability::ImageBasic))
    Clang.getPreprocessorOpts().addMacroUndef("__IMAGE_SUPPORT__");
}

} // namespace gpucc
