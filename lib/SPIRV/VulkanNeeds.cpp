// Finds the features, properties and extensions that a shader needs.
//
// Most follow from its capabilities, by the table of Vulkan's SPIR-V
// environment. The rest come from that appendix's rules of run-time validation,
// whose numbers (VUID-RuntimeSpirv-...) stand beside them here.

#include "gpucc/SPIRV/Views.h"
#include "gpucc/SPIRV/Vulkan.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using spv::ExecutionMode;
using spv::StorageClass;

namespace gpucc::spirv {
namespace {

struct ExtensionRow {
  StringLiteral Name;
  unsigned CoreFrom;
  /// The SPIR-V extensions that it allows, and the features that it brings.
  StringLiteral Brings;
};

// clang-format off
constexpr ExtensionRow ExtensionRows[] = {
  {"VK_EXT_descriptor_indexing", 120, "SPV_EXT_descriptor_indexing"},
  {"VK_EXT_shader_viewport_index_layer", 120, "SPV_EXT_shader_viewport_index_layer"},
  {"VK_KHR_8bit_storage", 120, "SPV_KHR_8bit_storage"},
  {"VK_KHR_buffer_device_address", 120, "SPV_KHR_physical_storage_buffer"},
  {"VK_KHR_shader_atomic_int64", 120, "shaderBufferInt64Atomics shaderSharedInt64Atomics"},
  {"VK_KHR_shader_float16_int8", 120, "shaderFloat16 shaderInt8"},
  {"VK_KHR_shader_float_controls", 120, "SPV_KHR_float_controls"},
  {"VK_KHR_shader_subgroup_extended_types", 120, "shaderSubgroupExtendedTypes"},
  {"VK_KHR_vulkan_memory_model", 120, "SPV_KHR_vulkan_memory_model"},
  {"VK_EXT_shader_demote_to_helper_invocation", 130, "SPV_EXT_demote_to_helper_invocation"},
  {"VK_EXT_subgroup_size_control", 130, "subgroupSizeControl"},
  {"VK_KHR_maintenance4", 130, "maintenance4"},
  {"VK_KHR_shader_integer_dot_product", 130, "SPV_KHR_integer_dot_product"},
  {"VK_KHR_shader_non_semantic_info", 130, "SPV_KHR_non_semantic_info"},
  {"VK_KHR_shader_terminate_invocation", 130, "SPV_KHR_terminate_invocation"},
  {"VK_KHR_zero_initialize_workgroup_memory", 130, "shaderZeroInitializeWorkgroupMemory"},
  {"VK_KHR_shader_expect_assume", 140, "SPV_KHR_expect_assume"},
  {"VK_KHR_shader_float_controls2", 140, "SPV_KHR_float_controls2"},
  {"VK_KHR_shader_subgroup_rotate", 140, "SPV_KHR_subgroup_rotate"},
  {"VK_EXT_shader_atomic_float", 0, "SPV_EXT_shader_atomic_float_add shaderBufferFloat32Atomics shaderBufferFloat64Atomics shaderSharedFloat32Atomics shaderSharedFloat64Atomics shaderImageFloat32Atomics"},
  {"VK_EXT_shader_atomic_float2", 0, "SPV_EXT_shader_atomic_float16_add SPV_EXT_shader_atomic_float_min_max shaderBufferFloat16Atomics shaderSharedFloat16Atomics"},
  {"VK_EXT_shader_image_atomic_int64", 0, "SPV_EXT_shader_image_int64"},
  {"VK_EXT_shader_subgroup_ballot", 0, "SPV_KHR_shader_ballot"},
  {"VK_EXT_shader_subgroup_vote", 0, "SPV_KHR_subgroup_vote"},
  {"VK_KHR_cooperative_matrix", 0, "SPV_KHR_cooperative_matrix"},
  {"VK_KHR_shader_clock", 0, "SPV_KHR_shader_clock"},
  {"VK_KHR_shader_maximal_reconvergence", 0, "SPV_KHR_maximal_reconvergence"},
  {"VK_KHR_shader_quad_control", 0, "SPV_KHR_quad_control"},
  {"VK_KHR_shader_subgroup_uniform_control_flow", 0, "SPV_KHR_subgroup_uniform_control_flow"},
  {"VK_KHR_workgroup_memory_explicit_layout", 0, "SPV_KHR_workgroup_memory_explicit_layout"},
};
// clang-format on

class Finder {
public:
  Finder(const ModuleIndex &Index, const Requirements &Needs)
      : Index(Index), Needs(Needs) {}
  std::vector<DeviceNeed> run(const KernelInterface *Interface);

private:
  DeviceNeed &add(const Twine &Name, const Twine &Because,
                  const Instruction *User);
  void addCapabilities();
  void addExtensions();
  void visitMode(const Instruction &I);
  void visitVariable(const Instruction &I);
  void visitAtomic(const Instruction &I);
  void visitGroupOperation(const Instruction &I);
  void visit(const Instruction &I);

  const ModuleIndex &Index;
  const Requirements &Needs;
  std::map<std::string, DeviceNeed> Found;
  /// For each type, the sum of the widths below 32 that it has within.
  DenseMap<Id, unsigned> NarrowWidths;
};

} // namespace

DeviceNeed &Finder::add(const Twine &Name, const Twine &Because,
                        const Instruction *User) {
  std::string Key = Name.str();
  DeviceNeed &Need =
      Found
          .try_emplace(Key, DeviceNeed{DeviceNeed::Feature, Key, Because.str()})
          .first->second;
  if (User)
    Need.Users.push_back(User);
  return Need;
}

void Finder::visitMode(const Instruction &I) {
  std::string Mode = operandRules(SPV_OPERAND_TYPE_EXECUTION_MODE).nameOf(I[1]);
  auto Add = [&](const Twine &Name) -> DeviceNeed & {
    return add(Name, "the execution mode " + Mode, &I);
  };
  switch (I.as<ExecutionMode>(1)) {
  // 06293 to 06307.
  case ExecutionMode::DenormPreserve:
  case ExecutionMode::DenormFlushToZero:
  case ExecutionMode::SignedZeroInfNanPreserve:
  case ExecutionMode::RoundingModeRTE:
  case ExecutionMode::RoundingModeRTZ: {
    DeviceNeed &Need = Add("shader" + Mode + "Float" + Twine(I[2]));
    Need.Kind = DeviceNeed::Property;
    Need.Refines =
        Capability(operandRules(SPV_OPERAND_TYPE_CAPABILITY).find(Mode)->Value);
    return;
  }
  // 06434.
  case ExecutionMode::LocalSizeId:
    Add("maintenance4");
    return;
  // 06379.
  case ExecutionMode::SubgroupUniformControlFlowKHR:
    Add("shaderSubgroupUniformControlFlow").IsDeclared = true;
    return;
  case ExecutionMode::MaximallyReconvergesKHR:
    Add("shaderMaximalReconvergence").IsDeclared = true;
    return;
  default:
    return;
  }
}

/// 06328 to 06333, 11161, 11162 and 06372.
void Finder::visitVariable(const Instruction &I) {
  using C = Capability;
  auto Storage = I.as<StorageClass>(2);
  if (Storage == StorageClass::Workgroup && I.size() > 3)
    add("shaderZeroInitializeWorkgroupMemory", "initialised local memory", &I)
        .CoreFrom = 130;

  Id Pointee = typeAt(Index, I.type()).Element;
  auto Add = [&](unsigned Width, C Refined, StringRef Name) {
    if (NarrowWidths.lookup(Pointee) & Width)
      add(Name, "a variable with " + Twine(Width) + "-bit data", &I).Refines =
          Refined;
  };
  if (Storage == StorageClass::StorageBuffer ||
      Index.decoration(Pointee, spv::Decoration::BufferBlock)) {
    Add(8, C::StorageBuffer8BitAccess, "storageBuffer8BitAccess");
    Add(16, C::StorageBuffer16BitAccess, "storageBuffer16BitAccess");
  } else if (Storage == StorageClass::Uniform) {
    Add(8, C::UniformAndStorageBuffer8BitAccess,
        "uniformAndStorageBuffer8BitAccess");
    Add(16, C::UniformAndStorageBuffer16BitAccess,
        "uniformAndStorageBuffer16BitAccess");
  } else if (Storage == StorageClass::PushConstant) {
    Add(8, C::StoragePushConstant8, "storagePushConstant8");
    Add(16, C::StoragePushConstant16, "storagePushConstant16");
  } else if (Storage == StorageClass::Input ||
             Storage == StorageClass::Output) {
    Add(16, C::StorageInputOutput16, "storageInputOutput16");
  }
}

/// 06278 to 06288, and 06335 to 06339.
void Finder::visitAtomic(const Instruction &I) {
  Type Pointer = scalarTypeOf(Index, I[I.result() ? 2 : 0]);
  Type Value = typeAt(Index, Pointer.Element);
  StringRef Memory = Pointer.Storage == StorageClass::Workgroup ? "Shared"
                     : Pointer.Storage == StorageClass::Image   ? "Image"
                                                                : "Buffer";
  std::string Because = "a " + std::to_string(Value.Width) + "-bit " +
                        opcodeRules().nameOf(uint32_t(I.opcode())) + " on " +
                        Memory.lower() + " memory";
  if (Value.Opcode == Op::OpTypeInt && Value.Width == 64)
    add("shader" + Memory + "Int64Atomics", Because, &I).Refines =
        Capability::Int64Atomics;
  if (Value.Opcode != Op::OpTypeFloat)
    return;
  StringRef Operation = I.opcode() == Op::OpAtomicFAddEXT ? "Add"
                        : I.opcode() > Op::OpAtomicXor    ? "MinMax"
                                                          : "s";
  // No profile lists these, so the extension's switch has to do.
  add("shader" + Memory + "Float" + Twine(Value.Width) + "Atomic" + Operation,
      Because, &I)
      .IsDeclared = Operation != "s";
}

void Finder::visitGroupOperation(const Instruction &I) {
  std::string Name = opcodeRules().nameOf(uint32_t(I.opcode()));
  // 06275. A comparison has the type only as an operand.
  Type T = scalarTypeOf(
      Index, I.opcode() == Op::OpGroupNonUniformAllEqual ? I[3] : I.result());
  if (T.Width && T.Width != 32 && (T.Opcode == Op::OpTypeInt || T.Width == 16))
    add("shaderSubgroupExtendedTypes",
        "a " + Twine(T.Width) + "-bit value in " + Name, &I);
  if ((I.opcode() == Op::OpGroupNonUniformBroadcast ||
       I.opcode() == Op::OpGroupNonUniformQuadBroadcast) &&
      !constantAt(Index, I[4]))
    add("subgroupBroadcastDynamicId",
        "a lane that is not a constant in " + Name, &I)
        .CoreFrom = 120;
  // 09566.
  if (I.opcode() == Op::OpGroupNonUniformRotateKHR && I.size() > 5)
    add("shaderSubgroupRotateClustered", "a cluster in " + Name, &I)
        .IsDeclared = true;
}

void Finder::visit(const Instruction &I) {
  Op Opcode = I.opcode();
  if (Opcode >= Op::OpTypeInt && Opcode <= Op::OpTypeStruct) {
    Type T = typeAt(Index, I.result());
    unsigned Widths = (T.Width & (8 | 16)) | NarrowWidths.lookup(T.Element);
    for (Id Member : T.Members)
      Widths |= NarrowWidths.lookup(Member);
    NarrowWidths[I.result()] = Widths;
  } else if (Opcode == Op::OpExecutionMode || Opcode == Op::OpExecutionModeId) {
    visitMode(I);
  } else if (Opcode == Op::OpVariable) {
    visitVariable(I);
  } else if (isAtomic(Opcode)) {
    visitAtomic(I);
  } else if (isSubGroupOperation(Opcode)) {
    visitGroupOperation(I);
  } else if (Opcode == Op::OpReadClockKHR) {
    // 06267 and 06268.
    std::optional<Constant> Scope = constantAt(Index, I[2]);
    bool IsDevice = Scope && Scope->Bits == uint64_t(spv::Scope::Device);
    add(IsDevice ? "shaderDeviceClock" : "shaderSubgroupClock",
        "OpReadClockKHR", &I)
        .IsDeclared = true;
  }
}

void Finder::addCapabilities() {
  TargetEnvironment Least(*findEnvironment("vulkan1.1"));
  for (const auto &[C, Use] : Needs.Capabilities) {
    // Any one of them will do.
    SmallVector<StringRef> Names = Least.featuresFor(C);
    if (Names.empty() ||
        any_of(Names, [&](StringRef Name) { return Found.count(Name.str()); }))
      continue;
    StringRef Name = Names[0];
    DeviceNeed &Need = add(Name, "the " + nameOf(C) + " capability", nullptr);
    Need.IsDeclared = true;
    if (Name.starts_with("VK_") ||
        is_contained(ruleOf(C).Extensions, "SPV_KHR_float_controls"))
      Need.Kind = DeviceNeed::Property;
  }
}

void Finder::addExtensions() {
  for (const ExtensionRow &Row : ExtensionRows)
    for (StringRef Name : split(Row.Brings, ' '))
      if (Needs.Extensions.count(std::string_view(Name)) ||
          Found.count(Name.str())) {
        DeviceNeed &Need = add(Row.Name, Name, nullptr);
        Need.Kind = DeviceNeed::Extension;
        Need.IsDeclared = true;
        Need.CoreFrom = Row.CoreFrom;
      }
}

std::vector<DeviceNeed> Finder::run(const KernelInterface *Interface) {
  Index.module().forEach([&](const Instruction &I) { visit(I); });
  if (Interface && any_of(Interface->Functions,
                          [](const auto &F) { return F.SubGroupSize; }))
    add("subgroupSizeControl", "a required size of sub-group", nullptr);
  addCapabilities();
  addExtensions();
  std::vector<DeviceNeed> All;
  append_range(All, make_second_range(Found));
  stable_sort(All, [](auto &A, auto &B) { return A.Kind < B.Kind; });
  return All;
}

std::vector<DeviceNeed> vulkanNeeds(const ModuleIndex &Index,
                                    const Requirements &Needs,
                                    const KernelInterface *Interface) {
  return Finder(Index, Needs).run(Interface);
}

} // namespace gpucc::spirv
