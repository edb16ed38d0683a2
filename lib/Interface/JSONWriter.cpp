#include "gpucc/Interface/Hex.h"
#include "gpucc/Interface/JSON.h"
#include <nlohmann/json.hpp>

namespace gpucc {
namespace {

using JSON = nlohmann::ordered_json;

class Writer {
public:
  /// With \p Resources, also writes the fields that a reader does not need.
  Writer(const KernelInterface &Interface, const ResourceMap *Resources)
      : Interface(Interface), Resources(Resources) {}

  JSON document() const;

private:
  bool isFull() const { return Resources != nullptr; }
  JSON member(const Member &M) const;
  JSON type(const TypeLayout &Type) const;
  JSON pointers(TypeId Type) const;
  JSON parameter(const Parameter &P, bool OfKernel) const;
  JSON function(const FunctionInterface &F) const;

  const KernelInterface &Interface;
  const ResourceMap *Resources;
};

} // namespace

static JSON slot(const DescriptorSlot &Slot) {
  return {{"set", Slot.Set}, {"binding", Slot.Binding}};
}

static JSON resource(const Resource &Bound) {
  JSON Out = {{"kind", nameOf(Bound.Kind)}};
  if (Bound.isDescriptor())
    Out.update(slot(Bound.Slot));
  Out["offset"] = Bound.Offset;
  if (Bound.Kind == ResourceKind::Sampler)
    Out["state"] = Bound.SamplerBits;
  if (Bound.IsSizeOnly)
    Out["sizeOnly"] = true;
  return Out;
}

static void addShaderFields(const FunctionInterface &Kernel, JSON &Out) {
  Out["localBytes"] = Kernel.LocalBytes;
  if (Kernel.LocalBytesPerItem)
    Out["localBytesPerWorkItem"] = Kernel.LocalBytesPerItem;
  if (Kernel.UsesSubGroups)
    Out["usesSubGroups"] = true;
  if (Kernel.SubGroupSize)
    Out["subGroupSize"] = Kernel.SubGroupSize;
  Out["specializationConstants"] = JSON::array();
  for (const SpecializationConstant &C : Kernel.Constants)
    Out["specializationConstants"].push_back(
        {{"id", C.Id}, {"kind", nameOf(C.Kind)}, {"index", C.Index}});
  Out["samplers"] = JSON::array();
  for (const ConstantSampler &Sampler : Kernel.Samplers) {
    Out["samplers"].push_back(slot(Sampler.Slot));
    Out["samplers"].back()["state"] = Sampler.State;
  }
  for (const HiddenBuffer &Hidden : Kernel.Hidden) {
    Out["hiddenBuffers"].push_back(slot(Hidden.Slot));
    Out["hiddenBuffers"].back()["kind"] = nameOf(Hidden.Kind);
  }
}

JSON Writer::member(const Member &M) const {
  JSON Out;
  Out["name"] = M.Name;
  Out["type"] = M.TypeName;
  Out["typeId"] = M.Type;
  Out["offset"] = M.offset();
  if (isFull())
    Out["size"] = Interface.Types[M.Type].Size;
  if (M.BitWidth) {
    Out["bitOffset"] = M.BitOffset % 8;
    Out["bitWidth"] = M.BitWidth;
  }
  if (M.IsBase)
    Out["base"] = true;
  if (isFull() && Interface.Types[M.Type].Kind == TypeKind::Pointer)
    Out["pointer"] = true;
  return Out;
}

JSON Writer::type(const TypeLayout &Type) const {
  JSON Out;
  Out["kind"] = nameOf(Type.Kind);
  Out["name"] = Type.Name;
  Out["size"] = Type.Size;
  Out["align"] = Type.Align;
  if (Type.hasElement())
    Out["element"] = Type.Element;
  if (Type.Kind == TypeKind::Vector || Type.Kind == TypeKind::Array)
    Out["count"] = Type.Count;
  if (Type.Kind == TypeKind::Pointer)
    Out["addressSpace"] = nameOf(Type.Space);
  if (Type.Kind == TypeKind::Pointer || Type.Kind == TypeKind::Image)
    Out["readOnly"] = Type.ReadOnly;
  if (Type.isRecord())
    Out["members"] = JSON::array();
  for (const Member &M : Type.Members)
    Out["members"].push_back(member(M));
  for (const Enumerator &E : Type.Enumerators)
    Out["enumerators"].push_back({{"name", E.Name}, {"value", E.Value}});
  return Out;
}

JSON Writer::pointers(TypeId Type) const {
  JSON Out = JSON::array();
  for (const InnerPointer &Pointer : pointersInside(Interface, Type))
    Out.push_back({{"path", Pointer.Path}, {"offset", Pointer.Offset}});
  return Out;
}

JSON Writer::parameter(const Parameter &P, bool OfKernel) const {
  const TypeLayout &Type = Interface.typeOf(P);
  JSON Out;
  if (!P.Name.empty() || isFull())
    Out["name"] = P.Name;
  Out["type"] = P.TypeName;
  Out["typeId"] = P.Type;
  if (isFull()) {
    Out["size"] = Type.Size;
    Out["align"] = Type.Align;
  }
  if (OfKernel)
    Out["offset"] = P.Offset;
  Out["passing"] = nameOf(P.Passing);
  Out["carrier"] = P.Carrier;
  if (P.Registers || isFull())
    Out["registers"] = P.Registers;
  Out["rule"] = nameOf(P.Why);
  if (P.Requested)
    Out["requested"] = slot(*P.Requested);
  if (P.Bound)
    Out["resource"] = resource(*P.Bound);
  if (isFull()) {
    Out["reason"] = explain(P.Why);
    Out["pointers"] = pointers(P.Type);
    if (Type.Kind == TypeKind::Pointer)
      Out["pointeePointers"] = pointers(Type.Element);
  }
  return Out;
}

JSON Writer::function(const FunctionInterface &F) const {
  JSON Out;
  Out["name"] = F.Name;
  Out["symbol"] = F.Symbol;
  Out["abi"] = nameOf(F.Mode);
  Out["defined"] = F.IsDefined;
  Out["external"] = F.IsExternal;
  Out["differsFromClang"] = F.DiffersFromClang;
  if (!F.WorkGroupSize.empty())
    Out["workGroupSize"] = F.WorkGroupSize;
  if (Interface.IsVulkan && F.IsKernel)
    addShaderFields(F, Out);
  if (isFull() && F.IsKernel)
    Out["argumentBytes"] = Interface.argumentBytes(F);
  if (isFull() && Resources->count(F.Symbol)) {
    const KernelResources &Used = Resources->at(F.Symbol);
    Out["resources"] = {{"scratchBytes", Used.ScratchBytes},
                        {"localBytes", Used.LocalBytes},
                        {"vgprs", Used.VGPRs},
                        {"sgprs", Used.SGPRs},
                        {"spilledVgprs", Used.SpilledVGPRs},
                        {"spilledSgprs", Used.SpilledSGPRs},
                        {"maxWorkGroupSize", Used.MaxWorkGroupSize},
                        {"waveSize", Used.WaveSize},
                        {"occupancy", Used.Occupancy},
                        {"maxOccupancy", Used.MaxOccupancy}};
  }
  Out["result"] = parameter(F.Result, /*OfKernel=*/false);
  JSON &Arguments = Out["arguments"] = JSON::array();
  for (const Parameter &Argument : F.Arguments)
    Arguments.push_back(parameter(Argument, F.IsKernel));
  return Out;
}

JSON Writer::document() const {
  JSON Kernels = JSON::array(), Functions = JSON::array(),
       Types = JSON::array();
  for (const FunctionInterface &F : Interface.Functions)
    (F.IsKernel ? Kernels : Functions).push_back(function(F));
  for (const TypeLayout &Type : Interface.Types)
    Types.push_back(type(Type));

  JSON Out;
  // An object that grows copies its members, so it gets its room first.
  Out = {{"format", "gpucc-interface"}, {"version", InterfaceVersion},
         {"target", Interface.Target},  {"kernels", nullptr},
         {"functions", nullptr},        {"types", nullptr}};
  if (Interface.IsVulkan)
    Out["api"] = "vulkan";
  else if (Interface.Options)
    Out["buildOptions"] = *Interface.Options;
  if (Interface.VariableBytes)
    Out["variables"] = {{"size", Interface.VariableBytes},
                        {"initial", toHex(Interface.InitialVariables)}};
  if (Interface.Checks) {
    JSON Accesses = JSON::array();
    for (const auto &[Place, Writes] : Interface.Checks->Accesses)
      Accesses.push_back({{"place", Place}, {"writes", Writes}});
    Out["checks"] = {{"accesses", Accesses},
                     {"objects", Interface.Checks->Objects}};
  }
  Out["kernels"] = std::move(Kernels);
  Out["functions"] = std::move(Functions);
  Out["types"] = std::move(Types);
  return Out;
}

std::string toCompactJSON(const KernelInterface &Interface) {
  return Writer(Interface, nullptr)
      .document()
      .dump(-1, ' ', /*ensure_ascii=*/true, JSON::error_handler_t::replace);
}

std::string toJSON(const KernelInterface &Interface,
                   const ResourceMap &Resources) {
  return Writer(Interface, &Resources)
             .document()
             .dump(2, ' ', /*ensure_ascii=*/false,
                   JSON::error_handler_t::replace) +
         "\n";
}

} // namespace gpucc
