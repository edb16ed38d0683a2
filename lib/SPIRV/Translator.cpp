#include "gpucc/SPIRV/Translator.h"
#include "gpucc/Prefix/Prefix.h"
#include "gpucc/SPIRV/Grammar.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Limits.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace gpucc::spirv {

static std::string prepended(const char *Variable, const std::string &Entry) {
  std::string Rest = sys::Process::GetEnv(Variable).value_or("");
  return Variable + ("=" + Entry) + (Rest.empty() ? "" : ":") + Rest;
}

Translator::Translator(std::vector<std::string> Extensions)
    : Extensions(std::move(Extensions)) {
  StringRef Chosen = getenv("GPUCC_TRANSLATOR");
  Program = Chosen.empty() ? toolchainPath("bin/llvm-spirv") : Chosen.str();
  // The loader has no way to quote. It splits the first list at these
  // characters, and the second at spaces too.
  std::string Folder = toolchainPath("translator");
  if (Chosen.empty() && Folder.find_first_of(":;") == std::string::npos)
    LeanVariables = {prepended("LD_LIBRARY_PATH", Folder),
                     prepended("LD_PRELOAD", "libgpucc-lean-llvm.so")};
}

std::vector<std::string> Translator::command(Version Cap) const {
  std::vector<std::string> Command = {Program, "--spirv-max-version=" +
                                                   versionName(Cap)};
  std::string Allowed = "--spirv-ext=-all";
  for (const std::string &Extension : Extensions)
    Allowed += ",+" + Extension;
  Command.insert(Command.end(), {Allowed, "-", "-o", "-"});
  return Command;
}

Expected<std::unique_ptr<ChildProcess>>
Translator::start(ArrayRef<std::string> Command) const {
  auto Child = ChildProcess::start(Command, LeanVariables);
  if (!Child)
    return createStringError("cannot start the SPIR-V translator '" + Program +
                             "': " + toString(Child.takeError()) +
                             "; GPUCC_TRANSLATOR can name another");
  return Child;
}

Error Translator::warmUp() {
  return Waiting ? Error::success()
                 : start(command(version(1, 0))).moveInto(Waiting);
}

Expected<ChildProcess::Result>
Translator::run(ArrayRef<std::string> Command, StringRef Input,
                size_t ModuleSize, std::unique_ptr<ChildProcess> Child) {
  if (!Child)
    if (Error E = start(Command).moveInto(Child))
      return E;
  ChildProcess::Result Result =
      Child->finish(Input, limits::translatorSeconds(ModuleSize));
  Ending = std::move(Child);
  if (LeanVariables.empty() ||
      !StringRef(Result.Errors).contains("undefined symbol"))
    return Result;
  // The translator has been updated since gpucc was built.
  LeanVariables.clear();
  return run(Command, Input, ModuleSize);
}

Error Translator::failure(const ChildProcess::Result &Result) const {
  // What follows is LLVM's request for a bug report, and a stack dump.
  StringRef Said = StringRef(Result.Errors).split("PLEASE submit").first.trim();
  std::string Message =
      "the SPIR-V translator '" + Program + "' " +
      (Result.Failure.empty() ? "wrote no module" : Result.Failure);
  if (!Said.empty())
    Message += ": " + Said.take_front(1000).str();
  return createStringError(Message);
}

/// The translator gives a private function, such as its own helper for a memory
/// order that is not a constant, a linkage type that SPIR-V does not have. No
/// decoder reads past that, so it is removed from the raw words.
static std::string withoutPrivateLinkage(StringRef Bytes) {
  constexpr size_t Word = sizeof(uint32_t), Header = 5 * Word;
  auto At = [](StringRef Text, size_t Index) {
    return support::endian::read32le(Text.data() + Word * Index);
  };
  std::string Kept = Bytes.take_front(Header).str();
  for (Bytes = Bytes.substr(Header); Bytes.size() >= Word;) {
    size_t Count = At(Bytes, 0) >> spv::WordCountShift;
    auto Opcode = static_cast<Op>(At(Bytes, 0) & spv::OpCodeMask);
    if (!Count || Count * Word > Bytes.size() || Opcode == Op::OpFunction)
      break;
    if (Opcode != Op::OpDecorate || Count < 5 ||
        At(Bytes, 2) !=
            static_cast<uint32_t>(spv::Decoration::LinkageAttributes) ||
        operandRules(SPV_OPERAND_TYPE_LINKAGE_TYPE).find(At(Bytes, Count - 1)))
      Kept += Bytes.take_front(Count * Word);
    Bytes = Bytes.drop_front(Count * Word);
  }
  return Kept += Bytes;
}

Expected<Module> Translator::toSPIRV(StringRef Bitcode) {
  // Given a higher cap, the translator spends it on hints and conveniences. So
  // the cap rises only when the translator says that it has to.
  for (Version Cap = version(1, 0);; Cap += version(0, 1)) {
    ChildProcess::Result Result;
    if (Error E = run(command(Cap), Bitcode, Bitcode.size(), std::move(Waiting))
                      .moveInto(Result))
      return E;
    StringRef Said = Result.Errors;
    if (Cap < version(1, 6) &&
        (Said.contains("RequiresVersion") || Said.contains("Requires1_1")))
      continue;
    if (!Result.Failure.empty() || !isSPIRV(Result.Output))
      return failure(Result);
    Expected<Module> M = read(withoutPrivateLinkage(Result.Output));
    if (!M)
      return createStringError("the SPIR-V translator '" + Program +
                               "' wrote " + toString(M.takeError()));
    return M;
  }
}

Expected<std::string> Translator::toBitcode(const Module &M) {
  // In this direction the translator reads only a file, in this machine's byte
  // order.
  std::vector<uint32_t> Words = toWords(M);
  Expected<ScratchFile> File =
      ScratchFile::create("spv", {reinterpret_cast<const char *>(Words.data()),
                                  Words.size() * sizeof(uint32_t)});
  if (!File)
    return File.takeError();
  Expected<ChildProcess::Result> Result =
      run({Program, "-r", "--spirv-target-env=SPV-IR", "--spirv-ext=+all",
           "--spirv-gen-kernel-arg-name-md", File->path(), "-o", "-"},
          "", Words.size() * sizeof(uint32_t));
  if (!Result)
    return Result.takeError();
  if (!Result->Failure.empty() || Result->Output.empty())
    return failure(*Result);
  return std::move(Result->Output);
}

} // namespace gpucc::spirv
