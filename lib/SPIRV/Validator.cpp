#include "gpucc/SPIRV/Validator.h"
#include "Tools.h"
#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace gpucc::spirv {

spv_target_env universalEnvironment(Version V) {
  static constexpr spv_target_env ByMinor[] = {
      SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2,
      SPV_ENV_UNIVERSAL_1_3, SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5,
      SPV_ENV_UNIVERSAL_1_6};
  return ByMinor[std::min<size_t>(V >> 8 & 0xff, std::size(ByMinor) - 1)];
}

std::optional<Invalidity> validate(ArrayRef<uint32_t> Words,
                                   spv_target_env Env) {
  spv_const_binary_t Binary = {Words.data(), Words.size()};
  spv_validator_options Options = spvValidatorOptionsCreate();
  auto CleanUp = make_scope_exit([&] { spvValidatorOptionsDestroy(Options); });
  // Working out friendly names is a good part of the validator's time.
  spvValidatorOptionsSetFriendlyNames(Options, false);

  ToolsDiagnostic Diagnostic;
  if (spvValidateWithOptions(makeContext(Env).get(), Options, &Binary,
                             &Diagnostic.Handle) == SPV_SUCCESS)
    return std::nullopt;

  return Invalidity{StringRef(Diagnostic.message()).split('\n').first.str(),
                    Diagnostic.Handle ? Diagnostic.Handle->position.index : 0};
}

const Instruction *Invalidity::instructionIn(const Module &M) const {
  const Instruction *Found = nullptr;
  size_t Count = 0;
  M.forEach([&](const Instruction &I) {
    if (++Count == Number)
      Found = &I;
  });
  return Found;
}

Error checkValid(const Module &M, spv_target_env Env) {
  std::optional<Invalidity> Invalid = validate(M, Env);
  if (!Invalid)
    return Error::success();
  const Instruction *At = Invalid->instructionIn(M);
  return createStringError(
      "invalid SPIR-V" +
      (At ? " at word " + std::to_string(At->wordOffset()) : "") + ": " +
      Invalid->Message);
}

Expected<std::string> disassemble(const Module &M) {
  std::vector<uint32_t> Words = toWords(M);
  spv_text Text = nullptr;
  auto CleanUp = make_scope_exit([&] { spvTextDestroy(Text); });
  ToolsDiagnostic Diagnostic;
  if (spvBinaryToText(makeContext().get(), Words.data(), Words.size(),
                      SPV_BINARY_TO_TEXT_OPTION_INDENT |
                          SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES,
                      &Text, &Diagnostic.Handle) != SPV_SUCCESS)
    return createStringError(Twine("cannot disassemble: ") +
                             Diagnostic.message());
  return std::string(Text->str, Text->length);
}

Expected<std::string> assemble(StringRef Text, Version V) {
  spv_binary Binary = nullptr;
  auto CleanUp = make_scope_exit([&] { spvBinaryDestroy(Binary); });
  ToolsDiagnostic Diagnostic;
  if (spvTextToBinaryWithOptions(makeContext(universalEnvironment(V)).get(),
                                 Text.data(), Text.size(),
                                 SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS,
                                 &Binary, &Diagnostic.Handle) != SPV_SUCCESS)
    return createStringError(Twine("cannot assemble: ") + Diagnostic.message());
  return std::string(reinterpret_cast<const char *>(Binary->code),
                     Binary->wordCount * sizeof(uint32_t));
}

} // namespace gpucc::spirv
