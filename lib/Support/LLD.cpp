#include "gpucc/Support/LLD.h"
#include "gpucc/Support/Transcript.h"
#include "lld/Common/Driver.h"
#include "llvm/ADT/StringExtras.h"
#include <mutex>

LLD_HAS_DRIVER(elf)

using namespace llvm;

namespace gpucc {

Expected<std::string> LinkFiles::addInput(MemoryBufferRef Object) {
  Expected<ScratchFile> Copy = ScratchFile::create("o", Object.getBuffer());
  if (!Copy)
    return Copy.takeError();
  Files.emplace_back(std::move(*Copy), Object.getBufferIdentifier());
  return Files.back().first.path();
}

Expected<std::string> LinkFiles::addOutput(StringRef Name) {
  if (Error E = addInput({"", Name}).moveInto(Output))
    return E;
  return Output;
}

Expected<std::string> LinkFiles::readOutput() const {
  auto Linked = readFile(Output);
  if (!Linked)
    return Linked.takeError();
  return (*Linked)->getBuffer().str();
}

static void replaceAll(std::string &Text, const std::string &Old,
                       const std::string &New) {
  for (size_t At = 0; (At = Text.find(Old, At)) != std::string::npos;
       At += New.size())
    Text.replace(At, Old.size(), New);
}

void LinkFiles::restoreNames(std::string &Message) const {
  for (const auto &[File, Name] : Files)
    replaceAll(Message, File.path(), Name);
}

Error claimLinkerOutputs(ArrayRef<std::string> Flags) {
  static constexpr StringLiteral Writers[] = {
      "Map",       "dependency-file",     "o",
      "output",    "print-archive-stats", "print-symbol-order",
      "reproduce", "time-trace",          "why-extract"};
  for (auto [Index, Flag] : enumerate(Flags)) {
    auto [Name, Path] = StringRef(Flag).split('=');
    if (!Name.starts_with("-") || !is_contained(Writers, Name.ltrim('-')))
      continue;
    if (Path.empty() && Index + 1 < Flags.size() && Name != "--time-trace")
      Path = Flags[Index + 1];
    if (Error E = claimOutput(Path, "the output of the linker's " + Name))
      return E;
  }
  return Error::success();
}

/// Scripts and search paths decide what a link reads, so lld is asked. After
/// its rule, a dependency file has a line "input:" for each.
static Error protectInputsIn(const ScratchFile &Dependencies) {
  auto Text = MemoryBuffer::getFile(Dependencies.path());
  if (!Text)
    return createFileError(Dependencies.path(), Text.getError());
  for (StringRef Line :
       split((*Text)->getBuffer().split("\n\n").second, '\n')) {
    if (!Line.consume_back(":"))
      continue;
    std::string Path = Line.str();
    replaceAll(Path, "\\ ", " ");
    replaceAll(Path, "\\#", "#");
    replaceAll(Path, "$$", "$");
    if (Error E = protectInput(Path))
      return E;
  }
  return Error::success();
}

Error runLLD(ArrayRef<std::string> Arguments, const LinkFiles &Files) {
  Expected<ScratchFile> Dependencies = ScratchFile::create("d", "");
  if (!Dependencies)
    return Dependencies.takeError();
  // A mapped output would turn a full disk into a signal.
  std::vector<const char *> Pointers = {
      "ld.lld", "--threads=1", "--no-mmap-output-file", "--dependency-file",
      Dependencies->path().c_str()};
  for (const std::string &Argument : Arguments)
    Pointers.push_back(Argument.c_str());

  std::string Said;
  raw_string_ostream OS(Said);
  static std::mutex OneAtATime;
  std::scoped_lock Lock(OneAtATime);
  bool Failed =
      lld::lldMain(Pointers, OS, OS, {{lld::Gnu, &lld::elf::link}}).retCode;
  Files.restoreNames(Said);
  replaceAll(Said, "ld.lld: ", "gpucc: ");
  if (!Failed) {
    messages() << Said;
    // lld has its warnings only as text.
    for (StringRef Warning : drop_begin(split(Said, "gpucc: warning: ")))
      recordDiagnostic({Severity::Warning, {}, Warning.rtrim().str()});
    return protectInputsIn(*Dependencies);
  }
  StringRef Text = StringRef(Said).rtrim();
  Text.consume_front("gpucc: error: ");
  return createStringError(Text);
}

} // namespace gpucc
