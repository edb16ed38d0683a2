#include "gpucc/Commands/Commands.h"
#include "Common.h"
#include "gpucc/AMDGPU/CodeObject.h"
#include "gpucc/SPIRV/EmbeddedInterface.h"
#include "gpucc/SPIRV/ModuleIndex.h"
#include "gpucc/SPIRV/Validator.h"
#include "gpucc/SPIRV/Vulkan.h"
#include "gpucc/Support/Expected.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace gpucc {

Command findCommand(StringRef Name) {
  return StringSwitch<Command>(Name)
      .Case("abi", runABI)
      .Case("devices", runDevices)
      .Case("inspect", runInspect)
      .Case("run", runKernel)
      .Default(nullptr);
}

bool CommandLine::takeFlag(StringRef Name) {
  size_t Before = Rest.size();
  erase(Rest, Name);
  return Rest.size() != Before;
}

std::vector<std::string> CommandLine::takeAll(StringRef Name) {
  std::vector<std::string> Values, Others;
  for (size_t I = 0; I < Rest.size(); ++I) {
    auto [Flag, Value] = StringRef(Rest[I]).split('=');
    if (Flag != Name)
      Others.push_back(Rest[I]);
    else if (Rest[I] != Name)
      Values.push_back(Value.str());
    else if (++I < Rest.size())
      Values.push_back(Rest[I]);
    else
      Fault = "'" + Name.str() + "' needs a value";
  }
  Rest = std::move(Others);
  return Values;
}

std::optional<std::string> CommandLine::take(StringRef Name) {
  std::vector<std::string> Values = takeAll(Name);
  return Values.empty() ? std::nullopt : std::optional(Values.back());
}

std::string CommandLine::takeFormat(ArrayRef<StringRef> Choices) {
  std::string Format = take("--format").value_or(Choices[0].str());
  if (!is_contained(Choices, Format))
    Fault =
        "unknown format '" + Format + "'; choose one of " + join(Choices, ", ");
  return Format;
}

Expected<Options> CommandLine::finish() {
  if (!Fault.empty())
    return createStringError(Fault);
  return parseOptions(Rest);
}

Error CommandLine::expectNoMore() const {
  if (Fault.empty() && Rest.empty())
    return Error::success();
  return createStringError(Fault.empty() ? "unknown argument: '" + Rest[0] + "'"
                                         : Fault);
}

Error noInterface(StringRef Name) {
  return createStringError(
      "'" + Name +
      "' has no kernel interface; gpucc did not compile it "
      "from source, or its debug strings were stripped");
}

static Error readEmbedded(const Input &In, std::vector<std::string> &Documents,
                          ResourceMap &Resources) {
  if (In.Kind == InputKind::SPIRV) {
    Expected<spirv::Module> M = spirv::read(In.Contents->getBuffer());
    return M ? spirv::embeddedInterfaces(*M).moveInto(Documents)
             : M.takeError();
  }
  Expected<amdgpu::CodeObject> Object = amdgpu::readCodeObject(*In.Contents);
  if (!Object)
    return Object.takeError();
  Documents = std::move(Object->Interfaces);
  Resources = std::move(Object->Resources);
  return Error::success();
}

static Expected<std::vector<VulkanNeed>>
needsOf(const Input &In, const KernelInterface &Interface) {
  Expected<spirv::Module> M = spirv::read(In.Contents->getBuffer());
  if (Error E = M ? spirv::checkValid(*M) : M.takeError())
    return E;
  spirv::ModuleIndex Index(*M);
  std::vector<VulkanNeed> Needs;
  for (const spirv::DeviceNeed &Need :
       spirv::vulkanNeeds(Index, spirv::analyze(Index), &Interface))
    if (Need.Kind != spirv::DeviceNeed::Property)
      Needs.push_back({Need.Name, Need.CoreFrom});
  return Needs;
}

Expected<Described> describeBinary(const Input &In) {
  std::vector<std::string> Documents;
  ResourceMap Resources;
  std::optional<KernelInterface> Interface;
  if (Error E = readEmbedded(In, Documents, Resources))
    return inFile(In.displayName(), std::move(E));
  if (Error E = joinInterfaces(Documents).moveInto(Interface))
    return inFile(In.displayName(), std::move(E));
  if (!Interface)
    return noInterface(In.displayName());
  Described Result = {std::move(*Interface), std::move(Resources)};
  if (Result.Interface.IsVulkan && In.Kind == InputKind::SPIRV)
    if (Error E = needsOf(In, Result.Interface).moveInto(Result.Needs))
      return inFile(In.displayName(), std::move(E));
  return Result;
}

} // namespace gpucc
