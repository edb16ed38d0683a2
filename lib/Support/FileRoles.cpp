// Keeps a command's inputs and outputs apart, and its outputs from each other.
//
// A file that exists is known by its device and inode. One that does not yet is
// known by its path, with every link resolved.

#include "FileRoles.h"
#include "gpucc/Support/Files.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include <filesystem>
#include <map>
#include <mutex>

using namespace llvm;
using sys::fs::UniqueID;

namespace gpucc {

using NamesOfFiles = std::map<UniqueID, std::string>;

static bool IsGuarding = false;
static std::mutex Guard;
static NamesOfFiles Inputs, Outputs;
/// By an output's resolved path.
static StringMap<std::string> Purposes;

void guardFiles() { IsGuarding = true; }

std::string followLinks(StringRef Path) {
  constexpr int MaxLinks = 40;
  std::filesystem::path Current = Path.str();
  std::error_code NotALink;
  for (int I = 0; I < MaxLinks; ++I) {
    std::filesystem::path Next = read_symlink(Current, NotALink);
    if (NotALink)
      break;
    Current = Current.parent_path() / Next;
  }
  return Current.string();
}

static std::optional<UniqueID> regularFile(StringRef Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path == "-" ? "/dev/stdin" : Path, Status) ||
      !sys::fs::is_regular_file(Status))
    return std::nullopt;
  return Status.getUniqueID();
}

static bool isStandardOutput(StringRef Path) {
  return Path == "-" || Path == "/dev/stdout";
}

/// A file that has been removed or replaced since may have passed its inode on.
static const std::string *nameIn(const NamesOfFiles &Files, UniqueID File) {
  auto Found = Files.find(File);
  return Found != Files.end() && regularFile(Found->second) == File
             ? &Found->second
             : nullptr;
}

static Error wouldReplace(StringRef Output, StringRef Input) {
  return createStringError(
      "the output '" + Output + "' would replace " +
      (Input == "-" ? "standard input" : "the input '" + Input.str() + "'") +
      "; name another");
}

Error protectInput(StringRef Path) {
  std::optional<UniqueID> File = IsGuarding ? regularFile(Path) : std::nullopt;
  if (!File)
    return Error::success();
  std::scoped_lock Lock(Guard);
  Inputs[*File] = Path;
  const std::string *Output = nameIn(Outputs, *File);
  return Output ? wouldReplace(*Output, Path) : Error::success();
}

Error checkNotInput(StringRef Output) {
  std::optional<UniqueID> File = IsGuarding && !isStandardOutput(Output)
                                     ? regularFile(Output)
                                     : std::nullopt;
  if (!File)
    return Error::success();
  std::scoped_lock Lock(Guard);
  Outputs[*File] = Output;
  const std::string *Input = nameIn(Inputs, *File);
  return Input ? wouldReplace(Output, *Input) : Error::success();
}

Error claimOutput(StringRef Path, const Twine &Purpose) {
  if (!IsGuarding || Path.empty() || isStandardOutput(Path) ||
      (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path)))
    return Error::success();
  if (Error E = checkNotInput(Path))
    return E;
  // A path that cannot be resolved cannot be written either, which says why.
  std::error_code Unresolved;
  std::filesystem::path Place = weakly_canonical(
      std::filesystem::absolute(followLinks(Path), Unresolved), Unresolved);
  if (Unresolved)
    return Error::success();

  std::string Wanted = Purpose.str();
  std::scoped_lock Lock(Guard);
  const std::string &Earlier =
      Purposes.try_emplace(Place.string(), Wanted).first->second;
  if (Earlier == Wanted)
    return Error::success();
  return createStringError("'" + Path + "' would be both " + Earlier + " and " +
                           Wanted);
}

} // namespace gpucc
