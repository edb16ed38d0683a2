// The spellings of the interface's enumerations, in the enumerators' order.

#include "gpucc/Interface/KernelInterface.h"

namespace gpucc {
namespace {

template <typename Enum> struct Names;
template <> struct Names<ABIMode> {
  static constexpr std::string_view All[] = {"clang", "safe", "fast"};
};
template <> struct Names<Rule> {
  static constexpr std::string_view All[] = {
#define RULE(Name, Id, Explanation) Id,
#include "gpucc/Interface/Rules.def"
  };
};
template <> struct Names<TypeKind> {
  static constexpr std::string_view All[] = {
      "void",    "bool",   "signed", "unsigned", "float", "vector",  "array",
      "pointer", "struct", "union",  "enum",     "image", "sampler", "opaque"};
};
template <> struct Names<AddressSpace> {
  static constexpr std::string_view All[] = {"private", "global", "constant",
                                             "local", "generic"};
};
template <> struct Names<PassingKind> {
  static constexpr std::string_view All[] = {
      "ignored",  "direct",       "sign-extended", "zero-extended",
      "by-value", "by-reference", "hidden-pointer"};
};
template <> struct Names<ResourceKind> {
  static constexpr std::string_view All[] = {
      "storage-buffer",       "sampled-image",
      "storage-image",        "uniform-texel-buffer",
      "storage-texel-buffer", "sampler",
      "push-constant",        "workgroup"};
};
template <> struct Names<ConstantKind> {
  static constexpr std::string_view All[] = {
      "work-group-size", "global-offset",  "work-dimensions",
      "fused-widths",    "local-elements", "buffer-identity",
      "sampler-state",   "channel-order",  "channel-type"};
};
template <> struct Names<HiddenKind> {
  static constexpr std::string_view All[] = {"variables", "messages"};
};

} // namespace

template <typename Enum> std::optional<Enum> fromName(std::string_view Name) {
  for (size_t I = 0; I < std::size(Names<Enum>::All); ++I)
    if (Names<Enum>::All[I] == Name)
      return static_cast<Enum>(I);
  return std::nullopt;
}

#define DEFINE_NAMES(Enum)                                                     \
  std::string_view nameOf(Enum Value) {                                        \
    return Names<Enum>::All[static_cast<size_t>(Value)];                       \
  }                                                                            \
  template std::optional<Enum> fromName<Enum>(std::string_view);
DEFINE_NAMES(ABIMode)
DEFINE_NAMES(Rule)
DEFINE_NAMES(TypeKind)
DEFINE_NAMES(AddressSpace)
DEFINE_NAMES(PassingKind)
DEFINE_NAMES(ResourceKind)
DEFINE_NAMES(ConstantKind)
DEFINE_NAMES(HiddenKind)

std::string_view explain(Rule Why) {
  static constexpr std::string_view Explanations[] = {
#define RULE(Name, Id, Explanation) Explanation,
#include "gpucc/Interface/Rules.def"
  };
  return Explanations[static_cast<size_t>(Why)];
}

} // namespace gpucc
