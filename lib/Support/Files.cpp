#include "gpucc/Support/Files.h"
#include "FileRoles.h"
#include "gpucc/Support/Limits.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <unistd.h>
#include <utility>

using namespace llvm;

namespace gpucc {

/// LLVM's own would read for as long as there is memory.
static Expected<std::unique_ptr<MemoryBuffer>> readStream(int FD,
                                                          StringRef Path) {
  std::string Bytes;
  while (true) {
    char Piece[65536];
    Expected<size_t> Size = sys::fs::readNativeFile(FD, Piece);
    if (!Size)
      return Size.takeError();
    if (!*Size) {
      noteInput(Path, Bytes);
      return MemoryBuffer::getMemBufferCopy(Bytes,
                                            Path == "-" ? "<stdin>" : Path);
    }
    if (Bytes.size() + *Size > limits::InputBytes)
      break;
    Bytes.append(Piece, *Size);
  }
  return createStringError("it is larger than the limit of " +
                           Twine(limits::InputBytes >> 20) + " MiB");
}

static Expected<std::unique_ptr<MemoryBuffer>> read(StringRef Path) {
  if (Path == "-")
    return readStream(STDIN_FILENO, Path);
  Expected<int> FD = sys::fs::openNativeFileForRead(Path);
  if (!FD)
    return FD.takeError();
  auto Close = make_scope_exit([&] { close(*FD); });
  sys::fs::file_status Status;
  if (sys::fs::status(*FD, Status) || !sys::fs::is_regular_file(Status))
    return readStream(*FD, Path);
  noteInput(Path);
  return errorOrToExpected(
      MemoryBuffer::getOpenFile(*FD, Path, Status.getSize()));
}

Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef Path) {
  if (Error E = protectInput(Path))
    return E;
  auto Buffer = read(Path);
  if (!Buffer)
    return createStringError("cannot read '" + Path +
                             "': " + toString(Buffer.takeError()));
  return Buffer;
}

static std::error_code writeAll(int FD, StringRef Contents, bool Close) {
  raw_fd_ostream OS(FD, Close);
  OS << Contents;
  Close ? OS.close() : OS.flush();
  std::error_code EC = OS.error();
  OS.clear_error();
  return EC;
}

/// Adds a new file's name to the folder in \p Path. A signal removes the file
/// from before it exists.
static std::error_code createTemporary(SmallString<128> &Path,
                                       const Twine &Pattern, unsigned Mode,
                                       int &FD) {
  // Only the last component is a pattern: a folder may hold a '%'.
  SmallString<32> Name;
  sys::fs::createUniquePath(Pattern, Name, false);
  sys::path::append(Path, Name);
  sys::RemoveFileOnSignal(Path);
  return sys::fs::openFileForWrite(Path, FD, sys::fs::CD_CreateNew,
                                   sys::fs::OF_None, Mode);
}

static std::error_code replaceFile(const std::string &Path, StringRef Contents,
                                   FileMode Mode) {
  // The name is not built from the output's, which may be as long as a name
  // can be.
  SmallString<128> Temporary = sys::path::parent_path(Path);
  int FD = -1;
  std::error_code EC =
      createTemporary(Temporary, ".gpucc-%%%%%%%%%%%%",
                      Mode == FileMode::Executable ? 0777 : 0666, FD);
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
  if (Error E = checkNotInput(Path))
    return E;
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
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Path);
  if (std::error_code EC =
          createTemporary(Path, "gpucc-%%%%%%%%%%%%." + Suffix, 0600, FD))
    return createStringError("cannot create a temporary file in '" +
                             sys::path::parent_path(Path) +
                             "': " + EC.message());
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
