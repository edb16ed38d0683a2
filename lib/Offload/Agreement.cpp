#include "Layouts.h"
#include <algorithm>
#include <unordered_map>

namespace gpucc::offload {

static std::string describe(const SharedSymbol &S) {
  return (S.IsKernel ? "kernel '" : "device variable '") + S.Name + "'";
}

/// The class with a virtual table that is part of a value; null if none is.
static const TypeLayout *polymorphicPart(const Side &Of, TypeId Type) {
  const TypeLayout &T = Of.Types[Type];
  if (T.Kind == TypeKind::Array)
    return polymorphicPart(Of, T.Element);
  if (T.isRecord() && Of.Records.at(Type).HasVirtualTable)
    return &T;
  for (const Member &M : T.Members)
    if (const TypeLayout *Found = polymorphicPart(Of, M.Type))
      return Found;
  return nullptr;
}

static Disagreement missing(const SharedSymbol &Ours, const Side &Host,
                            const Side &Device) {
  Disagreement Result = {{Ours.UsedAt, describe(Ours) + " exists on " +
                                           Host.Name + " but not on " +
                                           Device.Name}};
  auto Similar = std::find_if(
      Device.Symbols.begin(), Device.Symbols.end(), [&](const SharedSymbol &S) {
        return S.At == Ours.At && S.Lambdas == Ours.Lambdas;
      });
  if (Similar == Device.Symbols.end())
    return Result;
  Result.push_back(
      {Ours.At, Similar->Name != Ours.Name
                    ? Device.Name + " has '" + Similar->Name + "' in its place"
                    : "its symbol is '" + Ours.Symbol + "' on " + Host.Name +
                          " and '" + Similar->Symbol + "' on " + Device.Name});
  return Result;
}

/// Lambdas are numbered through their function, so one that only one side sees
/// shifts the names of those after it. Two lambdas in the arms of an #if are
/// meant to stand for each other, and neither is known to the other side.
static bool isMistakenFor(const SharedSymbol &Ours, const SharedSymbol &Theirs,
                          const Side &Host, const Side &Device) {
  auto Has = [](const Side &In, const SharedSymbol &Wanted) {
    return std::any_of(
        In.Symbols.begin(), In.Symbols.end(),
        [&](const SharedSymbol &S) { return S.Lambdas == Wanted.Lambdas; });
  };
  return Ours.Lambdas != Theirs.Lambdas &&
         (Has(Device, Ours) || Has(Host, Theirs));
}

static void compareValues(const SharedSymbol &Ours, const SharedSymbol &Theirs,
                          const Side &Host, LayoutComparison &Layouts,
                          std::vector<Disagreement> &Found) {
  for (size_t I = 0; I < Ours.Values.size(); ++I) {
    const SharedValue &Value = Ours.Values[I];
    std::string What = describe(Ours);
    if (Ours.IsKernel)
      What = "argument " +
             (Value.Name.empty() ? std::to_string(I + 1)
                                 : "'" + Value.Name + "'") +
             " of " + What;

    if (const TypeLayout *Class =
            Ours.IsKernel ? polymorphicPart(Host, Value.Type) : nullptr) {
      Found.push_back(
          {{Value.At,
            What + " copies a '" + Class->Name +
                "', whose virtual table is the host's and cannot be "
                "used on a device; construct the object in a kernel"}});
    } else if (auto Fault = Layouts.compare(Value.Type, Theirs.Values[I].Type,
                                            What, Value.At)) {
      Found.push_back({*Fault});
      if (!(Fault->At == Value.At))
        Found.back().push_back(
            {Value.At, "the host shares it through " + What});
    }
  }
}

std::vector<Disagreement> compare(const Side &Host, const Side &Device) {
  std::unordered_map<std::string_view, const SharedSymbol *> OnDevice;
  for (const SharedSymbol &S : Device.Symbols)
    OnDevice[S.Symbol] = &S;

  std::vector<Disagreement> Found;
  LayoutComparison Layouts(Host, Device);
  for (const SharedSymbol &Ours : Host.Symbols) {
    const SharedSymbol *Theirs = OnDevice[Ours.Symbol];
    if (!Theirs) {
      if (Ours.IsUsed)
        Found.push_back(missing(Ours, Host, Device));
    } else if (isMistakenFor(Ours, *Theirs, Host, Device)) {
      Found.push_back({{Ours.UsedAt,
                        "this would launch another lambda on " + Device.Name +
                            ", because the two sides count the lambdas of this "
                            "function differently"}});
      for (const Place &Lambda : Theirs->Lambdas)
        Found.back().push_back(
            {Lambda, "this is the lambda of that name on " + Device.Name});
    } else if (Ours.Values.size() != Theirs->Values.size()) {
      Found.push_back(
          {{Ours.At,
            describe(Ours) + " has " + std::to_string(Ours.Values.size()) +
                " arguments on " + Host.Name + " and " +
                std::to_string(Theirs->Values.size()) + " on " + Device.Name}});
    } else if (Ours.IsKernel || Ours.IsUsed) {
      compareValues(Ours, *Theirs, Host, Layouts, Found);
    }
  }
  return Found;
}

} // namespace gpucc::offload
