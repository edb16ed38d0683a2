// Queries on an interface, and linking two.

#include "gpucc/Interface/KernelInterface.h"
#include <algorithm>
#include <unordered_map>

namespace gpucc {

std::vector<const FunctionInterface *> KernelInterface::kernels() const {
  std::vector<const FunctionInterface *> Kernels;
  for (const FunctionInterface &F : Functions)
    if (F.IsKernel && F.IsDefined)
      Kernels.push_back(&F);
  return Kernels;
}

uint64_t KernelInterface::pointeeSize(const Parameter &Pointer) const {
  return std::max<uint64_t>(Types[typeOf(Pointer).Element].Size, 1);
}

uint64_t KernelInterface::argumentBytes(const FunctionInterface &Kernel) const {
  if (Kernel.Arguments.empty())
    return 0;
  return Kernel.Arguments.back().Offset + typeOf(Kernel.Arguments.back()).Size;
}

/// Says how two modules disagree about a function; empty if they do not.
static std::string conflictBetween(const FunctionInterface &A,
                                   const FunctionInterface &B) {
  auto Describe = [](const Parameter &P) {
    return std::string(nameOf(P.Passing)) +
           (P.Carrier.empty() ? "" : " as " + P.Carrier);
  };
  auto Compare = [&](const std::string &What, const Parameter &X,
                     const Parameter &Y) -> std::string {
    // Within one mode, the carriers of pointers may differ with the language.
    if (X.Passing == Y.Passing && X.Carrier == Y.Carrier)
      return "";
    return "'" + A.Name + "' is compiled with conflicting ABI modes: " + What +
           " is " + Describe(X) + " with --abi=" + std::string(nameOf(A.Mode)) +
           ", but " + Describe(Y) +
           " with --abi=" + std::string(nameOf(B.Mode));
  };
  if (A.Mode == B.Mode || A.IsKernel)
    return "";
  std::string Conflict = Compare("its result", A.Result, B.Result);
  size_t Count = std::min(A.Arguments.size(), B.Arguments.size());
  for (size_t I = 0; I < Count && Conflict.empty(); ++I)
    Conflict = Compare("argument " + std::to_string(I + 1), A.Arguments[I],
                       B.Arguments[I]);
  return Conflict;
}

Result<> KernelInterface::link(const KernelInterface &Other) {
  if (Target.empty()) {
    Target = Other.Target;
    Options = Other.Options;
  } else if (Options || Other.Options) {
    Options = combine(Options.value_or(BuildOptions()),
                      Other.Options.value_or(BuildOptions()));
  }
  if (IsVulkan != Other.IsVulkan && !Functions.empty())
    return Failure{"only one of the modules is a Vulkan shader"};
  IsVulkan = Other.IsVulkan;
  if (Other.VariableBytes) {
    VariableBytes = Other.VariableBytes;
    InitialVariables = Other.InitialVariables;
  }
  if (Checks && Other.Checks)
    return Failure{"two finished modules that check their accesses cannot be "
                   "linked; compile their sources with -c"};
  if (Other.Checks)
    Checks = Other.Checks;
  auto Base = static_cast<TypeId>(Types.size());
  for (TypeLayout Type : Other.Types) {
    if (Type.hasElement())
      Type.Element += Base;
    for (Member &M : Type.Members)
      M.Type += Base;
    Types.push_back(std::move(Type));
  }

  std::unordered_map<std::string, size_t> External;
  for (size_t I = 0; I < Functions.size(); ++I)
    if (Functions[I].IsExternal)
      External[Functions[I].Symbol] = I;

  std::string Conflicts;
  for (FunctionInterface F : Other.Functions) {
    F.Result.Type += Base;
    for (Parameter &Argument : F.Arguments)
      Argument.Type += Base;
    auto Known = F.IsExternal ? External.find(F.Symbol) : External.end();
    if (Known == External.end()) {
      Functions.push_back(std::move(F));
      continue;
    }
    FunctionInterface &Mine = Functions[Known->second];
    if (std::string Conflict = conflictBetween(Mine, F); !Conflict.empty())
      Conflicts += (Conflicts.empty() ? "" : "\n") + Conflict;
    if (!Mine.IsDefined)
      Mine = std::move(F);
  }
  if (!Conflicts.empty())
    return Failure{Conflicts};
  return {};
}

static void findPointers(const KernelInterface &Interface, TypeId Id,
                         const std::string &Path, uint64_t Offset,
                         std::vector<InnerPointer> &Found) {
  const TypeLayout &Type = Interface.Types[Id];
  if (Type.Kind == TypeKind::Pointer)
    Found.push_back({Path, Offset});
  else if (Type.Kind == TypeKind::Array)
    findPointers(Interface, Type.Element, Path + "[]", Offset, Found);
  for (const Member &M : Type.Members)
    findPointers(Interface, M.Type,
                 Path + (Path.empty() || M.Name.empty() ? "" : ".") + M.Name,
                 Offset + M.offset(), Found);
}

std::vector<InnerPointer> pointersInside(const KernelInterface &Interface,
                                         TypeId Type) {
  std::vector<InnerPointer> Found;
  if (Interface.Types[Type].Kind != TypeKind::Pointer)
    findPointers(Interface, Type, "", 0, Found);
  return Found;
}

} // namespace gpucc
