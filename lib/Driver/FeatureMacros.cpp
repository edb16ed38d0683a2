// Shows the source the OpenCL version, extensions and features that its target
// has, and no others, so that `#ifdef cl_khr_fp64` picks the right branch.
//
// Clang knows some of them, and takes -cl-ext for those. Its headers define
// others by the language and the architecture alone, so what the target lacks
// is undefined again just after each.

#include "FeatureMacros.h"
#include "gpucc/SPIRV/Features.h"
#include "clang/Basic/OpenCLOptions.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace gpucc {
namespace {

constexpr llvm::StringLiteral KnownToClang[] = {
#define OPENCLEXTNAME(Name) #Name,
#include "clang/Basic/OpenCLExtensions.def"
};

/// The features of OpenCL C 3.0 that the header defines only for SPIR-V, and
/// leaves out on request.
constexpr llvm::StringLiteral InHeader[] = {
    "__opencl_c_atomic_order_seq_cst", "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device", "__opencl_c_read_write_images",
    "__opencl_c_work_group_collective_functions"};

constexpr llvm::StringLiteral ProgramScope =
    "__opencl_c_program_scope_global_variables";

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
    {"__opencl_c_device_enqueue", ProgramScope},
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
    for (size_t At = 0;
         (At = Text.find("#include \"opencl-c", At)) != std::string::npos;)
      Text.insert(At = Text.find('\n', At) + 1, Lines);
    PP.setPredefines(std::move(Text));
  }
  void attachToASTReader(ASTReader &) override {}

private:
  std::string Lines;
};

} // namespace

std::vector<StringRef> missingFeatures(const spirv::TargetEnvironment &Target) {
  std::vector<StringRef> Missing;
  bool HasFloatAtomics = hasFeature(Target, "cl_ext_float_atomics");
  for (const spirv::Feature &F : spirv::features())
    if (!F.isIn(Target) ||
        (!HasFloatAtomics && F.Macro.starts_with("__opencl_c_ext_fp")))
      Missing.push_back(F.Macro);
  for (auto [Feature, Base] : RestsOn)
    if (llvm::is_contained(Missing, Base))
      Missing.push_back(Feature);
  return Missing;
}

/// The user's own -D and -U have the last word.
static void define(CompilerInvocation &Clang, StringRef Macro, unsigned Value) {
  auto &Given = Clang.getPreprocessorOpts().Macros;
  if (llvm::none_of(llvm::make_first_range(Given), [&](StringRef Text) {
        return Text.split('=').first == Macro;
      }))
    Given.emplace_back((Macro + "=" + Twine(Value)).str(), /*IsUndef=*/false);
}

/// Of these features only the macro goes, and a back end reports a use.
static bool staysInClang(StringRef Macro, const LangOptions &Language) {
  // The full header declares the image functions whether or not there are any.
  if (Macro == "__opencl_c_images")
    return true;
  // C++ puts even a constexpr variable in global memory, but few of those
  // outlive optimisation.
  return Macro == ProgramScope && Language.OpenCLCPlusPlus;
}

/// The header has these from OpenCL C 2.0 on, and for no other target.
static bool isOnlyForSPIRV(StringRef Macro) {
  return Macro.contains("integer_dot_product") ||
         Macro.starts_with("cl_khr_subgroup_");
}

/// Returns the macros that are to go once Clang's header has been read.
static std::vector<StringRef> applyMacros(CompilerInvocation &Clang,
                                          const OpenCLFeatures &Target) {
  const LangOptions &Language = Clang.getLangOpts();
  unsigned Version = Language.getOpenCLCompatibleVersion();
  bool HasFeatures = Version >= 300;
  // The user's own -cl-ext comes later, and has the last word.
  std::vector<std::string> &Written =
      Clang.getTargetOpts().OpenCLExtensionsAsWritten;
  auto IsOverruled = [&](StringRef Macro, char Sign) {
    auto Last = llvm::find_if(llvm::reverse(Written), [&](StringRef Switch) {
      return Switch.ltrim("+-") == Macro || Switch.ltrim("+-") == "all";
    });
    return Last != Written.rend() &&
           StringRef(*Last).starts_with("-") != (Sign == '-');
  };

  std::vector<std::string> Switches;
  for (StringRef Macro : Target.Added) {
    if (llvm::is_contained(KnownToClang, Macro))
      Switches.push_back("+" + Macro.str());
    else if (((HasFeatures && llvm::is_contained(InHeader, Macro)) ||
              (Version >= 200 && isOnlyForSPIRV(Macro))) &&
             !IsOverruled(Macro, '+'))
      define(Clang, Macro, 1);
  }
  std::vector<StringRef> Hidden;
  for (StringRef Macro : Target.Missing) {
    bool IsKnown = llvm::is_contained(KnownToClang, Macro);
    if (IsKnown && IsOverruled(Macro, '-'))
      continue;
    if (IsKnown && !staysInClang(Macro, Language))
      Switches.push_back("-" + Macro.str());
    if (HasFeatures && llvm::is_contained(InHeader, Macro))
      define(Clang, "__undef_" + Macro.str(), 1);
    Hidden.push_back(Macro);
  }
  Written.insert(Written.begin(), Switches.begin(), Switches.end());

  for (auto [Macro, Value] : Target.Macros)
    define(Clang, Macro, Value);
  // Clang defines this for every SPIR-V target.
  auto &Given = Clang.getPreprocessorOpts().Macros;
  if (llvm::is_contained(Target.Missing, "__opencl_c_images"))
    Given.insert(Given.begin(), {"__IMAGE_SUPPORT__", /*IsUndef=*/true});
  return Hidden;
}

/// Without the first, built-ins take the pointers that they took in OpenCL
/// C 1.2.
static constexpr llvm::StringLiteral
    Generic = "__opencl_c_generic_address_space",
    Named = "__opencl_c_named_address_space_builtins";

void showToSource(CompilerInstance &Clang, const OpenCLFeatures &Device) {
  std::string Lines;
  for (StringRef Macro : applyMacros(Clang.getInvocation(), Device)) {
    Lines += "#undef " + Macro.str() + "\n";
    if (Macro == Generic)
      Lines += "#define " + Named.str() + " 1\n";
  }
  // The marker makes these lines a system header's, whose names may be
  // reserved.
  Clang.addDependencyCollector(std::make_shared<Undefiner>(
      "# 1 \"<target>\" 1 3\n" + Lines + "# 1 \"<built-in>\" 2\n"));
}

Flags featureFlags(const CompilerInvocation &Clang,
                   const OpenCLFeatures &Device) {
  CompilerInvocation Changed(Clang);
  Flags All;
  for (StringRef Macro : applyMacros(Changed, Device)) {
    // Clang itself defines these, and the header the others.
    if (llvm::is_contained(KnownToClang, Macro) || Macro == "__opencl_c_int64")
      All.push_back("-U" + Macro.str());
    All.push_back("-D__undef_" + Macro.str());
    if (Macro == Generic)
      All.push_back("-D" + Named.str());
  }
  for (const auto &Macro : Changed.getPreprocessorOpts().Macros)
    if (!llvm::is_contained(Clang.getPreprocessorOpts().Macros, Macro))
      All.push_back((Macro.second ? "-U" : "-D") + Macro.first);
  if (const auto &Switches = Changed.getTargetOpts().OpenCLExtensionsAsWritten;
      !Switches.empty())
    llvm::append_range(
        All, Flags{"-Xclang", "-cl-ext=" + llvm::join(Switches, ",")});
  return All;
}

} // namespace gpucc
