// Reading inputs, and writing outputs so that a reader never sees half of one.

#ifndef GPUCC_SUPPORT_FILES_H
#define GPUCC_SUPPORT_FILES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gpucc {

/// Reads a whole file, or standard input for "-".
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef Path);

/// Has a file go into the reproducer of a crash, as readFile() does. \p Piped
/// are the contents of one that cannot be read again.
void noteInput(llvm::StringRef Path,
               std::optional<llvm::StringRef> Piped = std::nullopt);

enum class FileMode { Data, Executable };

/// Replaces a file atomically: on failure the previous contents stay. Writes
/// through a symbolic link, and straight to "-", devices and pipes.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Contents,
                      FileMode Mode = FileMode::Data);

/// A temporary file that goes away with this object, or on a fatal signal.
class ScratchFile {
public:
  static llvm::Expected<ScratchFile> create(llvm::StringRef Suffix,
                                            llvm::StringRef Contents);
  ScratchFile(ScratchFile &&Other) noexcept;
  ScratchFile &operator=(ScratchFile &&) = delete;
  ~ScratchFile();

  const std::string &path() const { return Path; }

private:
  explicit ScratchFile(std::string Path) : Path(std::move(Path)) {}

  std::string Path;
};

} // namespace gpucc

#endif
