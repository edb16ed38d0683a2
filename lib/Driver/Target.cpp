// What all devices share.

#include "Attempt.h"

using namespace llvm;

namespace gpucc {

Error DeviceTarget::checkInput(const Job &J, const Input &In) const {
  if (In.isForHost() || In.Kind == InputKind::Bundle)
    return createStringError("'" + In.Path +
                             "' is for a HIP program, and cannot go into a "
                             "module of device code");
  if (In.isHIP())
    return checkHIP(J, In);
  if (J.Opts.NamesHost)
    return createStringError(
        "the target '" + J.Opts.HostTriple + "' is a host, and '" + In.Path +
        "' is not HIP; choose spirv64, spirv32 or amdgcn-amd-amdhsa");
  return Error::success();
}

/// Clang's AddressSanitizer is for the host alone.
Flags DeviceTarget::lastClangFlags(const Job &J, const Input &) const {
  if (none_of(J.Opts.ClangFlags,
              [](StringRef Flag) { return Flag.starts_with("-fsanitize="); }))
    return {};
  return {"-fno-sanitize=address", "-Wno-option-ignored"};
}

Flags DeviceTarget::clangFlags(const Job &J, const Input &In) const {
  if (In.isHIP())
    return J.hipFlags(In, offloadFlags(J), "--cuda-device-only");
  Flags Arguments = {"--target=" + ID.Triple};
  if (!ID.Processor.empty())
    Arguments.push_back("-mcpu=" + ID.Processor);
  return Arguments;
}

/// Where the target hides a feature, Clang says only that a type or a function
/// does not exist. Compiling as if it were there finds what the code needs.
static void explainMissingFeatures(Job &J, DeviceTarget &To,
                                   DiagnosticList &Diags) {
  Attempt Unrestricted(J, To, Attempt::ToShowAllFeatures);
  Unrestricted.run();
  for (const Diagnostic &D : Unrestricted.Diags.all())
    if (D.Level == Severity::Error)
      Diags.report(Severity::Note, D.Place, D.Message);
}

std::optional<Product> DeviceTarget::compile(Job &J) {
  Attempt First(J, *this, Attempt::ToCompile);
  Product Result = First.run();
  DiagnosticList Diags = std::move(First.Diags);
  if (First.FrontEndFailed) {
    if (hidesFeatures(J))
      explainMissingFeatures(J, *this, Diags);
  } else if (Diags.needsPlaces()) {
    Attempt Second(J, *this, Attempt::ToFindLines);
    Second.run();
    if (Second.Diags.hasErrors())
      Diags = std::move(Second.Diags);
  }
  if (J.print(Diags) || First.FrontEndFailed)
    return std::nullopt;
  Result.Read = std::move(First.Read);
  return Result;
}

} // namespace gpucc
