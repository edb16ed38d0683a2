#include "gpucc/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <filesystem>
#include <unistd.h>
#include <utility>

using namespace llvm;

namespace gpucc {

Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createStringError("cannot read '" + Path +
                             "': " + Buffer.getError().message());
  return std::move(*Buffer);
}

static std::error_code writeAll(int FD, StringRef Contents, bool Close) {
  raw_fd_ostream OS(FD, Close);
  OS << Contents;
  Close ? OS.close() : OS.flush();
  std::error_code EC = OS.error();
  OS.clear_error();
  return EC;
}

/// Follows symbolic links, even to a file that does not exist yet.
static std::string followLinks(StringRef Path) {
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

static std::error_code replaceFile(const std::string &Path, StringRef Contents,
                                   FileMode Mode) {
  // The name is not built from the output's, which may be as long as a name
  // can be. Only the last component is a pattern: a folder may hold a '%'.
  SmallString<32> Name;
  sys::fs::createUniquePath(".gpucc-%%%%%%%%%%%%", Name, false);
  SmallString<128> Temporary = sys::path::parent_path(Path);
  sys::path::append(Temporary, Name);

  int FD = -1;
  sys::RemoveFileOnSignal(Temporary);
  std::error_code EC = sys::fs::openFileForWrite(
      Temporary, FD, sys::fs::CD_CreateNew, sys::fs::OF_None,
      Mode == FileMode::Executable ? 0777 : 0666);
  if (!EC)
    EC = writeAll(FD, Contents, /*Close=*/true);
  if (!EC)
    EC = sys::fs::rename(Temporary, Path);
  if (EC && FD >= 0)
    unlink(Temporary.c_str());
  sys::DontRemoveFileOnSignal(Temporary);
  return EC;
}

static std::error_code write(StringRef Path, StringRef Contents,
                             FileMode Mode) {
  if (Path == "-" || Path == "/dev/stdout") {
    outs().flush();
    return writeAll(STDOUT_FILENO, Contents, /*Close=*/false);
  }
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || sys::fs::is_regular_file(Status))
    return replaceFile(followLinks(Path), Contents, Mode);
  int FD = -1;
  if (std::error_code EC = sys::fs::openFileForWrite(Path, FD))
    return EC;
  return writeAll(FD, Contents, /*Close=*/true);
}

Error writeFile(StringRef Path, StringRef Contents, FileMode Mode) {
  if (std::error_code EC = write(Path, Contents, Mode))
    return createStringError(
        "cannot write " +
        (Path == "-" ? "to standard output" : "'" + Path.str() + "'") + ": " +
        EC.message());
  return Error::success();
}

Expected<ScratchFile> ScratchFile::create(StringRef Suffix,
                                          StringRef Contents) {
  int FD = -1;
  SmallString<128> Path;
  if (std::error_code EC =
          sys::fs::createTemporaryFile("gpucc", Suffix, FD, Path)) {
    sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Path);
    return createStringError("cannot create a temporary file in '" + Path +
                             "': " + EC.message());
  }
  sys::RemoveFileOnSignal(Path);
  ScratchFile File(Path.str().str());
  if (std::error_code EC = writeAll(FD, Contents, /*Close=*/true))
    return createStringError("cannot write '" + Path + "': " + EC.message());
  return File;
}

ScratchFile::ScratchFile(ScratchFile &&Other) noexcept
    : Path(std::exchange(Other.Path, {})) {}

ScratchFile::~ScratchFile() {
  if (Path.empty())
    return;
  unlink(Path.c_str());
  sys::DontRemoveFileOnSignal(Path);
}

} // namespace gpucc
