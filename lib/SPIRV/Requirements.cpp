// Turns a module's needs into capabilities, extensions and a range of versions.
//
// A need may be met in several ways. It is credited to one that the module
// declares, so that the answer describes this module and not a possible other.

#include "gpucc/SPIRV/Requirements.h"
#include "gpucc/SPIRV/Translator.h"

using namespace llvm;

namespace gpucc::spirv {

using CapabilitySet = std::set<Capability>;

static void addWithImplied(Capability C, CapabilitySet &Set) {
  if (Set.insert(C).second)
    for (Capability Implied : ruleOf(C).Capabilities)
      addWithImplied(Implied, Set);
}

static CapabilitySet enabledBy(const CapabilitySet &Declared,
                               std::optional<Capability> Without) {
  CapabilitySet Enabled;
  for (Capability C : Declared)
    if (C != Without)
      addWithImplied(C, Enabled);
  return Enabled;
}

static const Capability *firstIn(const CapabilitySet &Set, const Rule &R) {
  const Capability *Found =
      find_if(R.Capabilities, [&](Capability C) { return Set.count(C); });
  return Found == R.Capabilities.end() ? nullptr : Found;
}

/// The grammar lists a kernel's way to meet a need ahead of a shader's.
static Capability firstFor(const CapabilitySet &Declared, const Rule &R) {
  return R.Capabilities[R.Capabilities.size() > 1 &&
                        R.Capabilities[0] == Capability::Kernel &&
                        Declared.count(Capability::Shader)];
}

/// Credits a need for the version or the extension that \p R asks for.
static void creditVersion(Requirements &Result, const Rule &R, size_t Reason) {
  if (R.Until != Rule::Never) {
    Result.MaxVersion = std::min(Result.MaxVersion, R.Until);
    Result.MaxReasons.push_back(Reason);
  }
  if (R.Since == version(1, 0))
    return;
  const StringLiteral *Extension = find_if(R.Extensions, [&](StringRef Name) {
    return Result.Extensions.count(std::string_view(Name));
  });
  if (Extension == R.Extensions.end() && R.Since != Rule::Never) {
    Result.MinVersion = std::max(Result.MinVersion, R.Since);
    Result.MinReasons.push_back(Reason);
  } else if (!R.Extensions.empty()) {
    StringRef Name =
        Extension == R.Extensions.end() ? R.Extensions[0] : *Extension;
    Result.Extensions[Name.str()].Reasons.push_back(Reason);
  }
}

static void addImplied(Requirements &Result, Capability C) {
  for (Capability Implied : ruleOf(C).Capabilities) {
    std::optional<Capability> &By = Result.Capabilities[Implied].ImpliedBy;
    By = By.value_or(C);
    addImplied(Result, Implied);
  }
}

Requirements analyze(const ModuleIndex &Index) {
  Requirements Result = {findNeeds(Index)};
  Result.OpenCLFeatures = findFeatureNeeds(Index);
  CapabilitySet Declared;
  for (const Instruction &I : Index.module().Capabilities)
    Declared.insert(I.as<Capability>(0));
  for (const Instruction &I : Index.module().Extensions)
    Result.Extensions[I.string(0).str()].IsDeclared = true;

  CapabilitySet Enabled = enabledBy(Declared, std::nullopt), Needed;
  for (auto [Reason, N] : enumerate(Result.Needs)) {
    creditVersion(Result, *N.Asks, Reason);
    if (N.Asks->Capabilities.empty())
      continue;
    const Capability *Met = firstIn(Enabled, *N.Asks);
    if (!Met)
      Met = firstIn(Needed, *N.Asks);
    Capability Chosen = Met ? *Met : firstFor(Declared, *N.Asks);
    Result.Capabilities[Chosen].Reasons.push_back(Reason);
    creditVersion(Result, ruleOf(Chosen), Reason);
    Needed.insert(Chosen);
  }

  for (Capability C : Declared) {
    CapabilitySet Others = enabledBy(Declared, C);
    CapabilityUse &Use = Result.Capabilities[C];
    Use.IsDeclared = true;
    for (auto [Reason, N] : enumerate(Result.Needs))
      if (firstIn(Enabled, *N.Asks) && !firstIn(Others, *N.Asks)) {
        Use.IsNecessary = true;
        // It may be needed only for a capability that it implies.
        if (Use.Reasons.empty())
          Use.Reasons.push_back(Reason);
      }
  }
  for (const CapabilitySet &Set : {Needed, Declared})
    for (Capability C : Set)
      addImplied(Result, C);
  return Result;
}

void declareRequirements(Module &M) {
  Requirements Needs = analyze(ModuleIndex(M));
  // The translator declares some capabilities that nothing uses. Int8 and the
  // like are harmless, but an optional one would shut devices out.
  erase_if(M.Capabilities, [&](const Instruction &I) {
    const CapabilityUse &Use = Needs.Capabilities[I.as<Capability>(0)];
    const Rule &R = ruleOf(I.as<Capability>(0));
    bool IsOptional = R.Since > Needs.MinVersion ||
                      I.as<Capability>(0) == Capability::ImageMipmap;
    return Use.Reasons.empty() && IsOptional && R.Extensions.empty();
  });
  for (const auto &[C, Use] : Needs.Capabilities)
    if (!Use.Reasons.empty() && !Use.IsDeclared && !Use.ImpliedBy)
      M.Capabilities.emplace_back(Op::OpCapability)
          .add(SPV_OPERAND_TYPE_CAPABILITY, static_cast<uint32_t>(C));
  for (const auto &[Name, Use] : Needs.Extensions)
    if (!Use.IsDeclared)
      M.Extensions.emplace_back(Op::OpExtension).add(Name);
  M.SPIRVVersion = Needs.MinVersion;
  if (M.SPIRVVersion >= version(1, 4))
    listInterfaces(M);
}

} // namespace gpucc::spirv
