// As with lld's --reproduce, the archive has the inputs under their absolute
// paths, and a command in which those paths are rewritten. Nothing is read or
// copied before a crash, except what comes through a pipe.

#include "Reproducer.h"
#include "gpucc/Config.h"
#include "gpucc/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TarWriter.h"
#include <map>
#include <mutex>
#include <unistd.h>

using namespace llvm;

namespace gpucc {

static bool IsExpected = false;
static std::mutex Guard;
/// With the contents of those that cannot be read again.
static std::map<std::string, std::optional<std::string>> Inputs;

void expectReproducer() { IsExpected = true; }

void noteInput(StringRef Path, std::optional<StringRef> Piped) {
  if (!IsExpected)
    return;
  std::scoped_lock Lock(Guard);
  Inputs.try_emplace(Path.str(), Piped);
}

static std::string absolute(StringRef Path) {
  SmallString<128> Full(Path);
  if (sys::fs::make_absolute(Full))
    return "/" + Path.str();
  sys::path::remove_dots(Full, /*remove_dot_dot=*/true);
  return Full.str().str();
}

static std::string quoted(StringRef Word) {
  return "'" + join(split(Word, '\''), R"('\'')") + "'";
}

/// Moves an absolute path, as in -I/src, below $root if an input is there.
static std::string relocated(StringRef Argument) {
  StringRef Path = Argument.substr(Argument.find('/'));
  StringRef Flag = Argument.drop_back(Path.size());
  bool IsPath = !Path.empty() && (Flag.empty() || Flag == "-I" ||
                                  (Flag[0] == '-' && Flag.back() == '='));
  if (IsPath && any_of(make_first_range(Inputs), [&](StringRef Input) {
        return Input.starts_with(Path);
      }))
    return quoted(Flag) + "\"$root\"" + quoted(Path);
  return quoted(Argument);
}

static void fill(TarWriter &Archive, ArrayRef<const char *> Arguments) {
  std::scoped_lock Lock(Guard);
  std::string Folder = "\"$root\"" + quoted(absolute("."));
  std::string Script = std::string("# gpucc ") + config::Version +
                       "\nroot=$(cd \"$(dirname \"$0\")\" && pwd)/root\n" +
                       "mkdir -p " + Folder + " && cd " + Folder +
                       " && exec gpucc";
  for (StringRef Argument : Arguments)
    Script += " " + relocated(Argument);
  for (const auto &[Path, Piped] : Inputs) {
    std::string Name = Path == "-" ? "stdin" : "root" + absolute(Path);
    if (Piped)
      Archive.append(Name, *Piped);
    else if (auto File = MemoryBuffer::getFile(Path))
      Archive.append(Name, (*File)->getBuffer());
    if (Path == "-")
      Script += " <\"$root/../stdin\"";
  }
  Archive.append("run.sh", Script + "\n");
}

std::string writeReproducer() {
  auto Command = MemoryBuffer::getFileAsStream("/proc/self/cmdline");
  if (!Command)
    return "";
  SmallVector<const char *> Arguments;
  BumpPtrAllocator Storage;
  for (StringRef Word :
       drop_begin(split((*Command)->getBuffer().drop_back(), '\0')))
    Arguments.push_back(Word.begin());
  consumeError(cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
                   .expandResponseFiles(Arguments));

  SmallString<128> Path;
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Path);
  for (StringRef Argument : Arguments) {
    if (Argument == "-fno-crash-diagnostics")
      return "";
    if (Argument.consume_front("-fcrash-diagnostics-dir="))
      Path = Argument;
  }
  std::error_code EC = sys::fs::create_directories(Path);
  SmallString<32> Name;
  sys::fs::createUniquePath("gpucc-crash-%%%%%%%%", Name, false);
  sys::path::append(Path, Name + ".tar");
  // The sources may be private, and the folder is not.
  int FD = -1;
  if (!EC)
    EC = sys::fs::openFileForWrite(Path, FD, sys::fs::CD_CreateNew,
                                   sys::fs::OF_None, 0600);
  if (EC)
    return ("cannot write the reproducer '" + Path + "': " + EC.message())
        .str();
  close(FD);
  auto Archive = TarWriter::create(Path, Name);
  if (!Archive)
    return "cannot write a reproducer: " + toString(Archive.takeError());
  fill(**Archive, Arguments);
  return ("this is a bug in gpucc; to repeat it, unpack '" + Path +
          "' and run its run.sh")
      .str();
}

} // namespace gpucc
