#include "Summary.h"
#include "gpucc/SPIRV/Views.h"
#include "gpucc/SPIRV/Vulkan.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace gpucc {

using spirv::Id;
using spirv::Op;

/// A name in a module may be any bytes.
static json::Value text(StringRef Name) {
  return json::isUTF8(Name) ? Name.str() : json::fixUTF8(Name);
}

static json::Value decorationValue(const spirv::ModuleIndex &Index, Id Target,
                                   spv::Decoration Kind) {
  std::optional<spirv::Decoration> Found = Index.decoration(Target, Kind);
  return Found ? json::Value((*Found->Source)[Found->FirstArgument]) : nullptr;
}

/// A shader of ours may declare several variables for one argument, or none.
static Array bindingsOf(const FunctionInterface &Kernel) {
  Array Arguments;
  auto Add = [&](StringRef Name, StringRef Type, const Resource &Bound) {
    Object Argument{{"name", text(Name)},
                    {"type", text(Type)},
                    {"resource", std::string(nameOf(Bound.Kind))}};
    if (Bound.isDescriptor()) {
      Argument["set"] = Bound.Slot.Set;
      Argument["binding"] = Bound.Slot.Binding;
    }
    if (Bound.Offset || Bound.Kind == ResourceKind::PushConstant)
      Argument["offset"] = Bound.Offset;
    Arguments.push_back(std::move(Argument));
  };
  for (const Parameter &P : Kernel.Arguments)
    Add(P.Name, P.TypeName, *P.Bound);
  for (const ConstantSampler &Sampler : Kernel.Samplers)
    Add("(" + Sampler.describeState() + ")", "sampler_t",
        {ResourceKind::Sampler, Sampler.Slot});
  return Arguments;
}

static Array argumentsOf(const spirv::ModuleIndex &Index,
                         const spirv::EntryPoint &Entry,
                         const FunctionInterface *Source) {
  Array Arguments;
  auto Parameters = Index.function(Entry.Function)->parameters();
  for (auto [Position, P] : enumerate(Parameters)) {
    Object Argument{{"name", text(Index.name(P->result()))},
                    {"type", text(typeName(Index, P->type()))}};
    if (Source && Source->Arguments.size() == Parameters.size()) {
      Argument["name"] = text(Source->Arguments[Position].Name);
      Argument["sourceType"] = text(Source->Arguments[Position].TypeName);
    }
    Arguments.push_back(std::move(Argument));
  }
  if (Entry.Model == spv::ExecutionModel::Kernel)
    return Arguments;

  // A shader's arguments are the resources that it uses.
  std::vector<Id> Used = Index.reachableFrom(Entry.Function);
  sort(Used);
  for (Id Variable : Used) {
    const spirv::Instruction &I = Index.definition(Variable);
    if (I.opcode() == Op::OpVariable &&
        (Index.decoration(Variable, spv::Decoration::Binding) ||
         I.as<spv::StorageClass>(2) == spv::StorageClass::PushConstant))
      Arguments.push_back(
          Object{{"name", text(Index.name(Variable))},
                 {"type", text(typeName(Index, I.type()))},
                 {"set", decorationValue(Index, Variable,
                                         spv::Decoration::DescriptorSet)},
                 {"binding",
                  decorationValue(Index, Variable, spv::Decoration::Binding)}});
  }
  return Arguments;
}

static Array kernelsOf(const spirv::ModuleIndex &Index,
                       const KernelInterface *Interface) {
  StringMap<const FunctionInterface *> Sources;
  if (Interface)
    for (const FunctionInterface *Kernel : Interface->kernels())
      Sources[Kernel->Symbol] = Kernel;
  Array Kernels;
  for (const spirv::EntryPoint &Entry : spirv::entryPoints(Index)) {
    const FunctionInterface *Source = Sources.lookup(Entry.Name);
    Array Modes;
    for (const spirv::Instruction *Mode : Entry.Modes)
      Modes.push_back(spirv::operandRules(SPV_OPERAND_TYPE_EXECUTION_MODE)
                          .nameOf((*Mode)[1]));
    Kernels.push_back(
        Object{{"name", text(Entry.Name)},
               {"model", spirv::operandRules(SPV_OPERAND_TYPE_EXECUTION_MODEL)
                             .nameOf(static_cast<uint32_t>(Entry.Model))},
               {"modes", std::move(Modes)},
               {"workGroupSize", Entry.WorkGroupSize.empty()
                                     ? json::Value(nullptr)
                                     : Array(Entry.WorkGroupSize)},
               {"arguments", Source && Interface->IsVulkan
                                 ? bindingsOf(*Source)
                                 : argumentsOf(Index, Entry, Source)}});
  }
  return Kernels;
}

static Array constantsOf(const spirv::ModuleIndex &Index) {
  Array Constants;
  for (const spirv::Instruction &I : Index.module().Globals)
    if (auto C = I.type() ? constantAt(Index, I.result()) : std::nullopt;
        C && C->IsSpecialization)
      Constants.push_back(Object{{"id", C->SpecId},
                                 {"name", text(Index.name(I.result()))},
                                 {"type", text(typeName(Index, I.type()))},
                                 {"default", constantText(Index, I.result())}});
  return Constants;
}

static Array symbolsOf(const spirv::ModuleIndex &Index, bool Imported) {
  Array Symbols;
  for (const spirv::LinkedSymbol &Symbol : Index.symbols())
    if ((Symbol.Linkage == spv::LinkageType::Import) == Imported)
      Symbols.push_back(
          Object{{"name", text(Symbol.Name)},
                 {"kind", Symbol.IsFunction ? "function" : "variable"}});
  return Symbols;
}

static Object because(StringRef Description,
                      ArrayRef<const spirv::Instruction *> Users) {
  Object Why{{"description", Description.str()}};
  if (!Users.empty()) {
    Why["instruction"] =
        spirv::opcodeRules().nameOf(static_cast<uint32_t>(Users[0]->opcode()));
    Why["word"] = Users[0]->wordOffset();
  }
  return Why;
}

static json::Value because(const spirv::Requirements &Needs,
                           ArrayRef<size_t> Reasons) {
  if (Reasons.empty())
    return nullptr;
  const spirv::Need &N = Needs.Needs[Reasons[0]];
  return because(N.describe(), N.Users);
}

static Array describeDevice(ArrayRef<spirv::DeviceNeed> Device) {
  constexpr StringLiteral Kinds[] = {"feature", "property", "extension"};
  Array List;
  for (const spirv::DeviceNeed &Need : Device) {
    Object Item{{"name", Need.Name},
                {"kind", Kinds[Need.Kind]},
                {"because", because(Need.Because, Need.Users)}};
    if (Need.Kind == spirv::DeviceNeed::Extension && Need.CoreFrom)
      Item["coreFrom"] = "1." + std::to_string(Need.CoreFrom / 10 % 10);
    List.push_back(std::move(Item));
  }
  return List;
}

static Object requirementsOf(const spirv::Requirements &Needs,
                             ArrayRef<spirv::DeviceNeed> Device) {
  Array Capabilities, Extensions;
  for (const auto &[C, Use] : Needs.Capabilities)
    Capabilities.push_back(Object{
        {"name", spirv::nameOf(C)},
        {"declared", Use.IsDeclared},
        {"necessary", Use.IsNecessary},
        {"impliedBy",
         Use.ImpliedBy ? json::Value(spirv::nameOf(*Use.ImpliedBy)) : nullptr},
        {"because", because(Needs, Use.Reasons)}});
  for (const auto &[Name, Use] : Needs.Extensions)
    Extensions.push_back(
        Object{{"name", text(Name)}, {"because", because(Needs, Use.Reasons)}});

  // The reason for the lowest version is the need that asks for the most.
  std::vector<size_t> Lowest = Needs.MinReasons;
  auto Asked = [&](size_t Reason) {
    const spirv::Rule &R = *Needs.Needs[Reason].Asks;
    return R.Since == Needs.MinVersion ||
           any_of(R.Capabilities, [&](spirv::Capability C) {
             return spirv::ruleOf(C).Since == Needs.MinVersion;
           });
  };
  std::stable_partition(Lowest.begin(), Lowest.end(), Asked);
  return Object{{"capabilities", std::move(Capabilities)},
                {"extensions", std::move(Extensions)},
                {"vulkan", describeDevice(Device)},
                {"minVersion", spirv::versionName(Needs.MinVersion)},
                {"minVersionBecause", because(Needs, Lowest)},
                {"maxVersion", spirv::versionName(Needs.MaxVersion)},
                {"maxVersionBecause", because(Needs, Needs.MaxReasons)}};
}

static Array optionalFeatures(const spirv::TargetEnvironment &Target,
                              const spirv::Requirements &Needs,
                              ArrayRef<spirv::DeviceNeed> Device) {
  SetVector<StringRef> Optional;
  if (Target.isVulkan()) {
    for (const spirv::DeviceNeed &Need : Device)
      if (Need.Kind != spirv::DeviceNeed::Extension ||
          !Need.isCoreIn(Target.base().Release))
        Optional.insert(Need.Name);
  } else {
    for (const auto &[C, Use] : Needs.Capabilities)
      if (SmallVector<StringRef> Features = Target.featuresFor(C);
          Use.IsDeclared && !Features.empty())
        Optional.insert(Features[0]);
  }
  Array Features;
  for (StringRef Feature : Optional)
    Features.push_back(Feature.str());
  for (const auto &Extension : Needs.Extensions)
    Features.push_back(text(Extension.first));
  return Features;
}

static Array environmentsOf(const spirv::Module &M,
                            const spirv::Requirements &Needs,
                            ArrayRef<spirv::DeviceNeed> Device) {
  Array Verdicts;
  for (const spirv::Environment &E : spirv::environments()) {
    spirv::TargetEnvironment Target(E);
    Array Lacks;
    for (const spirv::Mismatch &Fault : check(M, Needs, Target))
      Lacks.push_back(text(Fault.What));
    bool Accepts = Lacks.empty();
    Verdicts.push_back(
        Object{{"name", E.Name},
               {"accepts", Accepts},
               {"lacks", std::move(Lacks)},
               {"optionalFeatures",
                Accepts ? optionalFeatures(Target, Needs, Device) : Array()}});
  }
  return Verdicts;
}

Object summarize(const spirv::ModuleIndex &Index,
                 const spirv::Requirements &Needs,
                 const KernelInterface *Interface) {
  const spirv::Module &M = Index.module();
  std::vector<spirv::DeviceNeed> Device;
  if (M.MemoryModel[0].as<spv::MemoryModel>(1) != spv::MemoryModel::OpenCL)
    Device = vulkanNeeds(Index, Needs, Interface);
  return Object{
      {"format", "gpucc-inspect"},
      {"version", 1},
      {"spirvVersion", spirv::versionName(M.SPIRVVersion)},
      {"addressingModel", spirv::operandRules(SPV_OPERAND_TYPE_ADDRESSING_MODEL)
                              .nameOf(M.MemoryModel[0][0])},
      {"memoryModel", spirv::operandRules(SPV_OPERAND_TYPE_MEMORY_MODEL)
                          .nameOf(M.MemoryModel[0][1])},
      {"kernels", kernelsOf(Index, Interface)},
      {"specializationConstants", constantsOf(Index)},
      {"imports", symbolsOf(Index, /*Imported=*/true)},
      {"exports", symbolsOf(Index, /*Imported=*/false)},
      {"requirements", requirementsOf(Needs, Device)},
      {"environments", environmentsOf(M, Needs, Device)}};
}

} // namespace gpucc
