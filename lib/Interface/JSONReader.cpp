// Reads a stored interface, which may be damaged, and checks it well enough
// that no consumer has to.

#include "gpucc/Interface/Hex.h"
#include "gpucc/Interface/JSON.h"
#include "gpucc/Interface/JSONInteger.h"
#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace gpucc {
namespace {

using JSON = nlohmann::json;

/// Far above any real type, and low enough that sizes in bits cannot overflow.
constexpr uint64_t MaxSize = uint64_t(1) << 48;
constexpr unsigned MaxNesting = 256;
/// Bounds the time to walk a type, whose members may share their own types.
constexpr uint64_t MaxMembers = uint64_t(1) << 22;

[[noreturn]] void damaged(const std::string &Problem) {
  throw std::runtime_error(Problem);
}

const JSON &field(const JSON &Object, const char *Key) {
  if (!Object.is_object() || !Object.contains(Key))
    damaged(std::string("'") + Key + "' is missing");
  return Object[Key];
}

const JSON &list(const JSON &Object, const char *Key) {
  static const JSON None = JSON::array();
  const JSON &Value = Object.contains(Key) ? Object[Key] : None;
  if (!Value.is_array())
    damaged(std::string("'") + Key + "' is not a list");
  return Value;
}

uint64_t number(const JSON &Object, const char *Key, uint64_t End = MaxSize) {
  auto Value = exactInteger<uint64_t>(field(Object, Key), Key);
  if (Value >= End)
    damaged(std::string("'") + Key + "' is not a number in its range");
  return Value;
}

template <typename Enum> Enum choice(const JSON &Object, const char *Key) {
  auto Name = field(Object, Key).get<std::string>();
  if (std::optional<Enum> Value = fromName<Enum>(Name))
    return *Value;
  damaged(std::string("'") + Key + "' has an unknown value");
}

uint32_t word(const JSON &Object, const char *Key) {
  return number(Object, Key, UINT32_MAX);
}

DescriptorSlot slot(const JSON &In) {
  return {word(In, "set"), word(In, "binding")};
}

Resource resource(const JSON &In) {
  Resource Bound = {choice<ResourceKind>(In, "kind"), {}, word(In, "offset")};
  if (Bound.isDescriptor())
    Bound.Slot = slot(In);
  if (Bound.Kind == ResourceKind::Sampler)
    Bound.SamplerBits = word(In, "state");
  Bound.IsSizeOnly = In.value("sizeOnly", false);
  return Bound;
}

void readShaderFields(const JSON &In, FunctionInterface &Kernel) {
  Kernel.LocalBytes = number(In, "localBytes");
  if (In.contains("localBytesPerWorkItem"))
    Kernel.LocalBytesPerItem = word(In, "localBytesPerWorkItem");
  Kernel.UsesSubGroups = In.value("usesSubGroups", false);
  if (In.contains("subGroupSize")) {
    uint32_t Size = Kernel.SubGroupSize = word(In, "subGroupSize");
    if (!Size || Size & (Size - 1))
      damaged("a sub-group size is not a power of two");
  }
  for (const JSON &Item : list(In, "specializationConstants")) {
    SpecializationConstant C = {word(Item, "id"),
                                choice<ConstantKind>(Item, "kind")};
    C.Index =
        number(Item, "index", C.isOfArgument() ? Kernel.Arguments.size() : 3);
    Kernel.Constants.push_back(C);
  }
  for (const JSON &Item : list(In, "samplers"))
    Kernel.Samplers.push_back({slot(Item), word(Item, "state")});
  for (const JSON &Item : list(In, "hiddenBuffers"))
    Kernel.Hidden.push_back({choice<HiddenKind>(Item, "kind"), slot(Item)});
  for (const Parameter &P : Kernel.Arguments)
    if (!P.Bound)
      damaged("an argument of a shader has no 'resource'");
}

/// They go on a driver's command line, where nothing else belongs.
BuildOptions buildOptions(const JSON &List) {
  auto Options = List.get<BuildOptions>();
  for (const std::string &Option : Options)
    if (Option.rfind("-cl-", 0) != 0 ||
        !std::all_of(Option.begin(), Option.end(), [](unsigned char C) {
          return isalnum(C) || C == '-' || C == '=' || C == '.';
        }))
      damaged("a build option is not one of OpenCL's");
  return Options;
}

class Reader {
public:
  KernelInterface read(const JSON &Document);

private:
  TypeId typeId(const JSON &Object, const char *Key) const {
    return number(Object, Key, TypeCount);
  }
  Member member(const JSON &In) const;
  TypeLayout type(const JSON &In) const;
  Parameter parameter(const JSON &In) const;
  FunctionInterface function(const JSON &In, bool IsKernel) const;

  struct Extent {
    unsigned Depth = 0;
    uint64_t Members = 1;
  };
  Extent check(TypeId Id, unsigned Depth);

  size_t TypeCount = 0;
  KernelInterface Interface;
  std::vector<std::optional<Extent>> Checked;
};

} // namespace

Member Reader::member(const JSON &In) const {
  Member M;
  M.Name = field(In, "name");
  M.TypeName = field(In, "type");
  M.Type = typeId(In, "typeId");
  M.BitOffset = 8 * number(In, "offset");
  if (In.contains("bitWidth")) {
    M.BitOffset += number(In, "bitOffset", 8);
    M.BitWidth = number(In, "bitWidth", UINT32_MAX);
  }
  M.IsBase = In.value("base", false);
  return M;
}

TypeLayout Reader::type(const JSON &In) const {
  TypeLayout Type;
  Type.Kind = choice<TypeKind>(In, "kind");
  Type.Name = field(In, "name");
  Type.Size = number(In, "size");
  Type.Align = number(In, "align");
  if (!Type.Align || Type.Align & (Type.Align - 1))
    damaged("an alignment is not a power of two");
  if (Type.hasElement())
    Type.Element = typeId(In, "element");
  if (Type.Kind == TypeKind::Vector || Type.Kind == TypeKind::Array)
    Type.Count = number(In, "count");
  if (Type.Kind == TypeKind::Pointer)
    Type.Space = choice<AddressSpace>(In, "addressSpace");
  Type.ReadOnly = In.value("readOnly", false);
  if (Type.isRecord())
    for (const JSON &M : list(In, "members"))
      Type.Members.push_back(member(M));
  for (const JSON &E : list(In, "enumerators"))
    Type.Enumerators.push_back(
        {field(E, "name"), integerAt<int64_t>(E, "value")});
  return Type;
}

Parameter Reader::parameter(const JSON &In) const {
  Parameter P;
  P.TypeName = field(In, "type");
  P.Name = In.value("name", "");
  P.Type = typeId(In, "typeId");
  P.Offset = In.contains("offset") ? number(In, "offset") : 0;
  P.Passing = choice<PassingKind>(In, "passing");
  P.Carrier = field(In, "carrier");
  P.Registers =
      In.contains("registers") ? number(In, "registers", UINT32_MAX) : 0;
  P.Why = choice<Rule>(In, "rule");
  if (In.contains("requested"))
    P.Requested = slot(In["requested"]);
  if (In.contains("resource"))
    P.Bound = resource(In["resource"]);
  return P;
}

FunctionInterface Reader::function(const JSON &In, bool IsKernel) const {
  FunctionInterface F;
  F.Name = field(In, "name");
  F.Symbol = field(In, "symbol");
  F.IsKernel = IsKernel;
  F.IsDefined = field(In, "defined");
  F.IsExternal = field(In, "external");
  F.DiffersFromClang = field(In, "differsFromClang");
  F.Mode = choice<ABIMode>(In, "abi");
  for (const JSON &Size : list(In, "workGroupSize"))
    F.WorkGroupSize.push_back(exactInteger<uint32_t>(Size, "workGroupSize"));
  if (!F.WorkGroupSize.empty() && F.WorkGroupSize.size() != 3)
    damaged("a work-group size does not have three dimensions");
  F.Result = parameter(field(In, "result"));
  field(In, "arguments");
  for (const JSON &Argument : list(In, "arguments"))
    F.Arguments.push_back(parameter(Argument));
  if (Interface.IsVulkan && IsKernel)
    readShaderFields(In, F);
  return F;
}

/// Checks what a type holds by value. A pointer may lead anywhere.
Reader::Extent Reader::check(TypeId Id, unsigned Depth) {
  if (std::optional<Extent> Known = Checked[Id])
    return *Known;
  if (Depth > MaxNesting)
    damaged("a type contains itself, or is nested too deeply");
  const TypeLayout &Type = Interface.Types[Id];
  Extent Total;
  auto Include = [&](TypeId Inner) {
    Extent Part = check(Inner, Depth + 1);
    Total.Depth = std::max(Total.Depth, Part.Depth + 1);
    Total.Members += Part.Members;
    if (Total.Depth > MaxNesting || Total.Members > MaxMembers)
      damaged("a type is nested too deeply, or has too many members");
    return Interface.Types[Inner].Size;
  };
  if (Type.hasElement() && Type.Kind != TypeKind::Pointer) {
    uint64_t Size = Include(Type.Element);
    uint64_t Count = Type.Kind == TypeKind::Enum ? 1 : Type.Count;
    if (Size && Count > Type.Size / Size)
      damaged("the elements of '" + Type.Name + "' do not fit in it");
  }
  for (const Member &M : Type.Members) {
    uint64_t Size = Include(M.Type);
    // A base class may share its tail padding, and an empty one all of itself.
    uint64_t Bits = M.BitWidth ? M.BitWidth : M.IsBase ? 0 : 8 * Size;
    if (M.BitOffset + Bits > 8 * Type.Size)
      damaged("a member of '" + Type.Name + "' lies outside it");
  }
  Checked[Id] = Total;
  return Total;
}

KernelInterface Reader::read(const JSON &Document) {
  Interface.Target = field(Document, "target");
  Interface.IsVulkan = Document.value("api", "") == "vulkan";
  if (Document.contains("buildOptions"))
    Interface.Options = buildOptions(Document["buildOptions"]);
  if (Document.contains("variables")) {
    const JSON &Block = Document["variables"];
    Interface.VariableBytes = number(Block, "size", INT32_MAX + 1ULL);
    Interface.InitialVariables =
        fromHex(field(Block, "initial").get<std::string>());
    if (Interface.InitialVariables.size() > Interface.VariableBytes)
      damaged("the variables have more bytes than their size");
  }
  if (Document.contains("checks")) {
    AccessChecks &Checks = Interface.Checks.emplace();
    for (const JSON &Access : list(Document["checks"], "accesses"))
      Checks.Accesses.push_back({field(Access, "place").get<std::string>(),
                                 field(Access, "writes").get<bool>()});
    field(Document["checks"], "objects").get_to(Checks.Objects);
  }
  for (const char *Key : {"types", "kernels", "functions"})
    field(Document, Key);
  TypeCount = list(Document, "types").size();
  for (const JSON &Type : list(Document, "types"))
    Interface.Types.push_back(type(Type));
  Checked.resize(TypeCount);
  for (TypeId Id = 0; Id < TypeCount; ++Id)
    check(Id, 0);
  for (const JSON &Kernel : list(Document, "kernels"))
    Interface.Functions.push_back(function(Kernel, /*IsKernel=*/true));
  for (const JSON &F : list(Document, "functions"))
    Interface.Functions.push_back(function(F, /*IsKernel=*/false));
  return std::move(Interface);
}

Result<KernelInterface> interfaceFromJSON(std::string_view Text) {
  try {
    JSON Document = JSON::parse(Text);
    if (!Document.is_object() || !Document.contains("format") ||
        Document["format"] != "gpucc-interface")
      return Failure{"this JSON is not a gpucc kernel interface"};
    uint64_t Version = number(Document, "version");
    if (Version > InterfaceVersion)
      return Failure{
          newerFormat("kernel interface", Version, InterfaceVersion)};
    if (Version == 0)
      damaged("there is no version 0");
    return Reader().read(Document);
  } catch (const std::exception &E) {
    return Failure{damagedFormat("kernel interface", E.what())};
  }
}

} // namespace gpucc
