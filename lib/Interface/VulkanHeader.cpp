// Writes what a host needs to launch a shader, in Vulkan's own structures.
//
// Each specialisation constant is a parameter of a function, so a host that
// forgets one does not compile. C has no empty array, so a list that is empty
// has one unused element, and every list has a count beside it.

#include "VulkanHeader.h"
#include <algorithm>

namespace gpucc {
namespace {

using std::to_string;
using Lines = std::vector<std::string>;

constexpr char Opening[] = R"(
#if !defined(VK_VERSION_1_0) && __has_include(<vulkan/vulkan.h>)
#include <vulkan/vulkan.h>
#endif
#ifdef VK_VERSION_1_3
)";

/// No device asks more of a buffer's offset in a descriptor.
constexpr uint64_t DescriptorAlignment = 256;
/// No device binds nearly as many.
constexpr uint32_t MaxSets = 1024;

struct FeatureGroup {
  std::string Struct, Type, Extension;
  unsigned Release;
};

class KernelWriter {
public:
  KernelWriter(const KernelInterface &Interface,
               const FunctionInterface &Kernel, HostScope &Globals,
               std::string &Text)
      : Interface(Interface), Kernel(Kernel), Globals(Globals), Text(Text) {}

  void bindings();
  void plainData(const ArgumentTypes &Typedefs);
  void stage();
  /// Each returns the name of its function.
  std::string features(const std::vector<VulkanNeed> &Needs);
  std::string extensions(const std::vector<VulkanNeed> &Needs);

  std::string name(const std::string &Suffix) {
    return Globals.claim(Kernel.Name + "_" + Suffix);
  }

private:
  std::string argument(size_t Index) const {
    const std::string &Name = Kernel.Arguments[Index].Name;
    return Name.empty() ? "arg" + to_string(Index) : Name;
  }
  void number(const std::string &Suffix, uint64_t Value) {
    Text += "enum { " + name(Suffix) + " = " + to_string(Value) + " };\n";
  }
  std::string list(const std::string &Type, const std::string &Singular,
                   const Lines &Elements, const std::string &Unused);
  std::string nameOf(const SpecializationConstant &C) const;

  const KernelInterface &Interface;
  const FunctionInterface &Kernel;
  HostScope &Globals;
  std::string &Text;
};

} // namespace

static std::string braced(const Lines &Members) {
  std::string Text;
  for (const std::string &Member : Members)
    Text += (Text.empty() ? "" : ", ") + Member;
  return "{" + Text + "}";
}

static std::string stringLiteral(std::string_view Text) {
  std::string Literal;
  for (unsigned char C : Text)
    Literal += isalnum(C) || C == '_'
                   ? std::string(1, char(C))
                   : std::string{'\\', char('0' + C / 64),
                                 char('0' + C / 8 % 8), char('0' + C % 8)};
  return '"' + Literal + '"';
}

std::string KernelWriter::list(const std::string &Type,
                               const std::string &Singular,
                               const Lines &Elements,
                               const std::string &Unused) {
  number(Singular + "_count", Elements.size());
  std::string Name = name(Singular + "s");
  Text += "static const " + Type + " " + Name + "[] = {\n";
  for (const std::string &Element : Elements.empty() ? Lines{Unused} : Elements)
    Text += "  " + Element + ",\n";
  Text += "};\n";
  return Name;
}

static std::string descriptorType(ResourceKind Kind) {
  std::string Name(nameOf(Kind));
  for (char &C : Name)
    C = C == '-' ? '_' : char(toupper(C));
  return "VK_DESCRIPTOR_TYPE_" + Name;
}

static std::string samplerInfo(uint32_t State) {
  uint32_t Addressing = State & SamplerAddressing;
  std::string Filter =
      State & SamplerLinear ? "VK_FILTER_LINEAR" : "VK_FILTER_NEAREST";
  std::string Mode = std::string("VK_SAMPLER_ADDRESS_MODE_") +
                     (Addressing == SamplerClamp    ? "CLAMP_TO_BORDER"
                      : Addressing == SamplerRepeat ? "REPEAT"
                      : Addressing == SamplerMirror ? "MIRRORED_REPEAT"
                                                    : "CLAMP_TO_EDGE");
  return braced({"VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, NULL, 0", Filter,
                 Filter, "VK_SAMPLER_MIPMAP_MODE_NEAREST", Mode, Mode, Mode,
                 "0, VK_FALSE, 0, VK_FALSE, VK_COMPARE_OP_NEVER, 0, 0",
                 State & SamplerForIntegers
                     ? "VK_BORDER_COLOR_INT_TRANSPARENT_BLACK"
                     : "VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK",
                 State & SamplerNormalized ? "VK_FALSE" : "VK_TRUE"});
}

void KernelWriter::bindings() {
  std::map<DescriptorSlot, std::string> Types;
  auto Add = [&](const std::string &Name, DescriptorSlot Slot,
                 ResourceKind Kind) {
    Text += "enum { " + name(Name + "_set") + " = " + to_string(Slot.Set) +
            ", " + name(Name + "_binding") + " = " + to_string(Slot.Binding) +
            " };\n";
    Types[Slot] = descriptorType(Kind);
  };
  for (size_t I = 0; I < Kernel.Arguments.size(); ++I) {
    Resource Bound =
        Kernel.Arguments[I].Bound.value_or(Resource{ResourceKind::Workgroup});
    if (Bound.isDescriptor())
      Add(argument(I), Bound.Slot, Bound.Kind);
    if (Bound.Kind == ResourceKind::Sampler)
      number(argument(I) + "_added_state", Bound.SamplerBits);
  }
  for (const HiddenBuffer &Hidden : Kernel.Hidden)
    Add(std::string(gpucc::nameOf(Hidden.Kind)), Hidden.Slot,
        ResourceKind::StorageBuffer);
  Lines Samplers;
  for (const ConstantSampler &Sampler : Kernel.Samplers) {
    Add("sampler" + to_string(Samplers.size()), Sampler.Slot,
        ResourceKind::Sampler);
    Samplers.push_back(samplerInfo(Sampler.State));
  }
  list("VkSamplerCreateInfo", "sampler", Samplers, samplerInfo(0));

  auto Binding = [](uint32_t Number, const std::string &Type) {
    return braced(
        {to_string(Number), Type, "1, VK_SHADER_STAGE_COMPUTE_BIT, NULL"});
  };
  Lines Bindings, Sets, Sizes;
  std::vector<uint32_t> InSet;
  std::map<std::string, uint32_t> OfType;
  for (const auto &[Slot, Type] : Types) {
    if (Slot.Set >= MaxSets) {
      Text += "#error \"no device has descriptor set " + to_string(Slot.Set) +
              "\"\n";
      break;
    }
    Bindings.push_back(Binding(Slot.Binding, Type));
    InSet.resize(Slot.Set + 1);
    ++InSet.back();
    ++OfType[Type];
  }
  std::string Any = descriptorType(ResourceKind::StorageBuffer);
  std::string All = list("VkDescriptorSetLayoutBinding", "binding", Bindings,
                         Binding(0, Any));
  auto Set = [&](uint32_t First, uint32_t Count) {
    return braced(
        {"VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0",
         to_string(Count), All + " + " + to_string(First)});
  };
  uint32_t First = 0;
  for (uint32_t Count : InSet) {
    Sets.push_back(Set(First, Count));
    First += Count;
  }
  list("VkDescriptorSetLayoutCreateInfo", "set", Sets, Set(0, 0));
  for (const auto &[Type, Count] : OfType)
    Sizes.push_back(braced({Type, to_string(Count)}));
  list("VkDescriptorPoolSize", "pool_size", Sizes, braced({Any, "1"}));

  if (std::none_of(Kernel.Hidden.begin(), Kernel.Hidden.end(),
                   [](auto &H) { return H.Kind == HiddenKind::Variables; }))
    return;
  Text +=
      "/* The buffer of variables starts as these bytes, and then zeros. */\n";
  Text += "static const VkDeviceSize " + name("variables_size") + " = " +
          to_string(Interface.VariableBytes) + ";\n";
  Lines Bytes;
  for (unsigned char Byte : Interface.InitialVariables)
    Bytes.push_back(to_string(Byte));
  Text += "static const uint8_t " + name("variables_start") +
          "[] = " + braced(Bytes.empty() ? Lines{"0"} : Bytes) + ";\n";
}

/// Values that have a descriptor each are set apart, so that one buffer can
/// serve them all.
void KernelWriter::plainData(const ArgumentTypes &Typedefs) {
  std::string Members;
  std::vector<std::pair<std::string, uint64_t>> Offsets;
  HostScope Own;
  uint64_t End = 0, Base = 0;
  auto PadTo = [&](uint64_t Offset) {
    if (Offset > End)
      Members += "  uint8_t " + Own.claim("gpucc_padding") + "[" +
                 to_string(Offset - End) + "];\n";
    End = std::max(End, Offset);
  };
  std::optional<Resource> Last;
  for (size_t I = 0; I < Kernel.Arguments.size(); ++I) {
    const Parameter &P = Kernel.Arguments[I];
    if (!Interface.typeOf(P).isPlainData() || !P.Bound || !Typedefs.count(&P))
      continue;
    if (Last && (Last->Slot < P.Bound->Slot || P.Bound->Slot < Last->Slot))
      Base = End + -End % DescriptorAlignment;
    Last = P.Bound;
    PadTo(Base + Last->Offset);
    Offsets.emplace_back(Own.claim(argument(I)), End);
    Members += "  " + Typedefs.at(&P) + " " + Offsets.back().first + ";\n";
    End += Interface.typeOf(P).Size;
  }
  PadTo(End + -End % sizeof(uint32_t));

  auto Range = [](uint64_t Size) {
    return braced({"VK_SHADER_STAGE_COMPUTE_BIT, 0", to_string(Size)});
  };
  bool IsPushed = Last && Last->Kind == ResourceKind::PushConstant;
  list("VkPushConstantRange", "push_constant_range",
       IsPushed ? Lines{Range(End)} : Lines(), Range(0));
  if (!Last)
    return;
  std::string Name = name("data");
  Text += "typedef struct __attribute__((packed, aligned(4))) " + Name +
          " {\n" + Members + "} " + Name + ";\n";
  Text += "GPUCC_ASSERT(sizeof(" + Name + ") == " + to_string(End) + ");\n";
  for (const auto &[Member, Offset] : Offsets)
    Text += "GPUCC_ASSERT(offsetof(" + Name + ", " + Member +
            ") == " + to_string(Offset) + ");\n";
}

std::string KernelWriter::nameOf(const SpecializationConstant &C) const {
  std::string Kind(gpucc::nameOf(C.Kind));
  if (C.isOfArgument())
    return argument(C.Index) + "_" + Kind;
  bool HasDimension = C.Kind == ConstantKind::WorkGroupSize ||
                      C.Kind == ConstantKind::GlobalOffset;
  return HasDimension ? Kind + "_" + "xyz"[C.Index % 3] : Kind;
}

void KernelWriter::stage() {
  if (!Kernel.WorkGroupSize.empty())
    for (size_t I = 0; I < 3; ++I)
      number(std::string("work_group_size_") + "xyz"[I],
             Kernel.WorkGroupSize[I]);
  number("local_bytes", Kernel.LocalBytes);
  number("local_bytes_per_work_item", Kernel.LocalBytesPerItem);
  number("uses_sub_groups", Kernel.UsesSubGroups);

  HostScope Own;
  for (const char *Taken : {"storage", "shader", "stage"})
    Own.claim(Taken);
  std::vector<SpecializationConstant> Constants = Kernel.Constants;
  std::sort(Constants.begin(), Constants.end(), [](auto &A, auto &B) {
    return std::tie(A.Kind, A.Index) < std::tie(B.Kind, B.Index);
  });
  Lines Entries;
  std::string Parameters, Body;
  for (const SpecializationConstant &C : Constants) {
    bool IsFixed = C.Kind == ConstantKind::WorkGroupSize &&
                   C.Index < Kernel.WorkGroupSize.size();
    std::string Value = IsFixed ? to_string(Kernel.WorkGroupSize[C.Index])
                                : Own.claim(nameOf(C));
    if (!IsFixed)
      Parameters += ",\n    uint32_t " + Value;
    Body += "  storage->values[" + to_string(Entries.size()) + "] = " + Value +
            ";\n";
    Entries.push_back(
        braced({to_string(C.Id), to_string(4 * Entries.size()), "4"}));
  }
  std::string Map =
      list("VkSpecializationMapEntry", "constant", Entries, "{0, 0, 0}");
  std::string Storage = name("stage_storage"), Width = "NULL";
  Text += "typedef struct " + Storage +
          " {\n  VkSpecializationInfo info;\n  uint32_t values[" +
          to_string(std::max<size_t>(Entries.size(), 1)) + "];\n} " + Storage +
          ";\n";
  if (Kernel.SubGroupSize) {
    Width = name("sub_group_size");
    Text +=
        "static const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo " +
        Width + " = " +
        braced({"VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_"
                "SIZE_CREATE_INFO",
                "NULL", to_string(Kernel.SubGroupSize)}) +
        ";\n";
    Width.insert(0, "&");
  }
  Text += "/* The result points into the storage. */\n"
          "static inline VkPipelineShaderStageCreateInfo " +
          name("stage") + "(\n    " + Storage +
          " *storage, VkShaderModule shader" + Parameters +
          ") {\n"
          "  VkPipelineShaderStageCreateInfo stage = " +
          braced({"VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO", Width,
                  "0,\n    VK_SHADER_STAGE_COMPUTE_BIT, shader",
                  stringLiteral(Kernel.Symbol), "&storage->info"}) +
          ";\n" + Body +
          "  storage->info.mapEntryCount = " + to_string(Entries.size()) +
          ";\n"
          "  storage->info.pMapEntries = " +
          Map +
          ";\n"
          "  storage->info.dataSize = " +
          to_string(4 * Entries.size()) +
          ";\n"
          "  storage->info.pData = storage->values;\n  return stage;\n}\n";
}

/// The structures that have a feature, or none if it is a basic one.
static std::vector<FeatureGroup> groupsOf(const std::string &Feature) {
  std::vector<FeatureGroup> Found;
  FeatureGroup Last;
#define GROUP(Short, Struct, Type, Extension, Release)                         \
  Last = {#Struct, #Type, #Extension, Release};
#define FEATURE(Short, Name)                                                   \
  if (Feature == #Name)                                                        \
    Found.push_back(Last);
#include "gpucc/Interface/VulkanFeatures.def"
  if (!Found.empty() && Found[0].Release) {
    std::string Minor = to_string(Found[0].Release / 10 % 10);
    Found.push_back(
        {"VkPhysicalDeviceVulkan1" + Minor + "Features",
         "VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_" + Minor + "_FEATURES",
         "VK_VERSION_1_" + Minor});
  }
  return Found;
}

static bool isExtension(const VulkanNeed &Need) {
  return Need.Name.rfind("VK_", 0) == 0;
}

std::string KernelWriter::features(const std::vector<VulkanNeed> &Needs) {
  std::string Name = name("enable_features");
  Text += "/* Sets the module's features in a chain. Returns NULL, or the name "
          "of one for which\n"
          "   the chain has no structure. */\n"
          "static inline const char *" +
          Name +
          "(VkPhysicalDeviceFeatures2 *chain) {\n"
          "  const char *missing = NULL;\n  (void)chain;\n";
  for (const VulkanNeed &Need : Needs) {
    if (isExtension(Need))
      continue;
    std::vector<FeatureGroup> Groups = groupsOf(Need.Name);
    if (Groups.empty()) {
      Text += "  chain->features." + Need.Name + " = VK_TRUE;\n";
      continue;
    }
    Text += "  for (void *next = chain->pNext;; next = ((VkBaseOutStructure "
            "*)next)->pNext) {\n"
            "    if (!next) {\n      missing = \"" +
            Need.Name + "\";\n      break;\n    }\n";
    for (const FeatureGroup &Group : Groups)
      Text += "#ifdef " + Group.Extension +
              "\n    if (*(VkStructureType *)next == " + Group.Type +
              ") {\n      ((" + Group.Struct + " *)next)->" + Need.Name +
              " = VK_TRUE;\n      break;\n    }\n#endif\n";
    Text += "  }\n";
  }
  Text += "  return missing;\n}\n";
  return Name;
}

std::string KernelWriter::extensions(const std::vector<VulkanNeed> &Needs) {
  std::string Name = name("extensions");
  Text += "/* The extensions to enable with that version of Vulkan. names may "
          "be NULL. */\n"
          "static inline uint32_t " +
          Name +
          "(uint32_t api_version, const char **names) {\n"
          "  uint32_t count = 0;\n  (void)api_version, (void)names;\n";
  for (const VulkanNeed &Need : Needs)
    if (isExtension(Need))
      Text +=
          (Need.CoreFrom ? "  if (api_version < VK_MAKE_API_VERSION(0, 1, " +
                               to_string(Need.CoreFrom / 10 % 10) + ", 0)) {\n"
                         : "  {\n") +
          "    if (names)\n      names[count] = \"" + Need.Name +
          "\";\n    ++count;\n  }\n";
  Text += "  return count;\n}\n";
  return Name;
}

std::string forVulkan(const KernelInterface &Interface,
                      const ArgumentTypes &Typedefs,
                      const std::vector<VulkanNeed> *Needs,
                      HostScope &Globals) {
  std::string Text = Opening, Features, Extensions;
  for (const FunctionInterface *Kernel : Interface.kernels()) {
    KernelWriter Writer(Interface, *Kernel, Globals, Text);
    Text += "\n" + hostComment("For Vulkan: " + Kernel->Name) + "\n";
    Writer.bindings();
    Writer.plainData(Typedefs);
    Writer.stage();
    // The kernels of a module all need the same.
    if (Needs && Features.empty()) {
      Features = Writer.features(*Needs);
      Extensions = Writer.extensions(*Needs);
    } else if (Needs) {
      Text +=
          "#define " + Writer.name("enable_features") + " " + Features + "\n";
      Text += "#define " + Writer.name("extensions") + " " + Extensions + "\n";
    }
  }
  return Text + "#endif\n";
}

} // namespace gpucc
