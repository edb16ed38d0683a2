// Runs lld in this process. It works on files, and one link at a time.

#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/Support/Files.h"
#include "lld/Common/Driver.h"
#include <mutex>

LLD_HAS_DRIVER(elf)

using namespace llvm;

namespace gpucc::amdgpu {

/// Rewrites lld's messages to speak of the user's files, not of our copies.
static std::string inUserTerms(std::string Text, ArrayRef<ScratchFile> Copies,
                               ArrayRef<MemoryBufferRef> Objects) {
  auto Replace = [&](const std::string &Old, const std::string &New) {
    for (size_t At = 0; (At = Text.find(Old, At)) != std::string::npos;
         At += New.size())
      Text.replace(At, Old.size(), New);
  };
  for (auto [Copy, Object] : zip(Copies, Objects))
    Replace(Copy.path(), Object.getBufferIdentifier().str());
  Replace("ld.lld: error: ", "");
  return StringRef(Text).rtrim().str();
}

Expected<std::string> link(ArrayRef<MemoryBufferRef> Objects,
                           ArrayRef<std::string> LinkerFlags) {
  std::vector<ScratchFile> Copies;
  for (MemoryBufferRef Object : Objects) {
    Expected<ScratchFile> Copy = ScratchFile::create("o", Object.getBuffer());
    if (!Copy)
      return Copy.takeError();
    Copies.push_back(std::move(*Copy));
  }
  Expected<ScratchFile> Output = ScratchFile::create("hsaco", "");
  if (!Output)
    return Output.takeError();

  // A mapped output would turn a full disk into a signal.
  std::vector<const char *> Arguments = {"ld.lld",
                                         "-shared",
                                         "--no-undefined",
                                         "--threads=1",
                                         "--no-mmap-output-file",
                                         "-o",
                                         Output->path().c_str()};
  for (const ScratchFile &Copy : Copies)
    Arguments.push_back(Copy.path().c_str());
  for (const std::string &Flag : LinkerFlags)
    Arguments.push_back(Flag.c_str());

  std::string Messages;
  raw_string_ostream OS(Messages);
  static std::mutex OneAtATime;
  std::scoped_lock Lock(OneAtATime);
  if (lld::lldMain(Arguments, OS, OS, {{lld::Gnu, &lld::elf::link}}).retCode)
    return createStringError(inUserTerms(Messages, Copies, Objects));

  auto Linked = readFile(Output->path());
  if (!Linked)
    return Linked.takeError();
  return (*Linked)->getBuffer().str();
}

} // namespace gpucc::amdgpu
