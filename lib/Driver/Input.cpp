#include "gpucc/Driver/Input.h"
#include "gpucc/Offload/Bundle.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Text.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {

static std::optional<InputKind> binaryKind(StringRef Bytes) {
  if (spirv::isSPIRV(Bytes))
    return InputKind::SPIRV;
  if (offload::isBundle(Bytes))
    return InputKind::Bundle;
  if (identify_magic(Bytes) == file_magic::archive)
    return InputKind::HostBinary;
  if (Bytes.starts_with("\177ELF")) {
    constexpr size_t At = offsetof(ELF::Elf64_Ehdr, e_machine);
    bool IsForHost =
        Bytes.size() >= sizeof(ELF::Elf64_Ehdr) &&
        support::endian::read16le(Bytes.data() + At) != ELF::EM_AMDGPU;
    return IsForHost ? InputKind::HostBinary : InputKind::ELF;
  }
  if (identify_magic(Bytes) == file_magic::bitcode)
    return InputKind::IR;
  return std::nullopt;
}

Expected<Input> Input::classify(const InputName &Name,
                                std::unique_ptr<MemoryBuffer> Contents) {
  Input In = {Name.Path, InputKind::Source, Name.Language, std::move(Contents)};
  if (std::optional<InputKind> Kind = binaryKind(In.Contents->getBuffer())) {
    In.Kind = *Kind;
    In.Language.clear();
    return In;
  }

  std::string Extension = sys::path::extension(In.Path).lower();
  if (In.Language.empty())
    In.Language = StringSwitch<StringRef>(Extension)
                      .Cases(".cl", ".cli", ".ocl", ".opencl", "cl")
                      .Case(".clcpp", "clcpp")
                      .Cases(".hip", ".cu", ".cpp", ".cc", ".cxx", "hip")
                      .Case(".c", "c")
                      .Case(".hipi", "hip-cpp-output")
                      .Case(".ll", "ir")
                      .Default(In.Path == "-" ? "cl" : "");
  if (In.Language == "ir")
    In.Kind = InputKind::IR;
  if (is_contained({"cl", "clcpp", "hip", "hip-cpp-output", "c", "c++", "ir"},
                   In.Language)) {
    if (Error E = decodeText(In.Contents))
      return E;
    return In;
  }

  if (!In.Language.empty())
    return createStringError("unknown language in '-x " + In.Language +
                             "'; choose cl, clcpp, hip, c, c++ or ir");
  if (is_contained({".spv", ".bc", ".o", ".hsaco"}, Extension))
    return createStringError(
        "'" + In.Path + "' is not SPIR-V, LLVM bitcode or an AMDGPU object");
  return createStringError("cannot tell the language of '" + In.Path +
                           "'; name it with -x cl, -x clcpp, -x hip or -x ir");
}

Expected<Input> Input::read(const InputName &Name) {
  auto Contents = readFile(Name.Path);
  if (!Contents)
    return Contents.takeError();
  return classify(Name, std::move(*Contents));
}

StringRef Input::stem() const {
  return Path == "-" ? "stdin" : sys::path::stem(Path);
}

} // namespace gpucc
