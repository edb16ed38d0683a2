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

/// For a program's main(). From now on no file is both an input and an output,
/// under any spelling and through any link, whichever of the two comes first.
/// Devices and pipes are exempt. readFile() and writeFile() see to this.
void guardFiles();

/// For an input that something other than readFile() reads.
llvm::Error protectInput(llvm::StringRef Path);

/// Fails if \p Path is an input, or is claimed for another \p Purpose, as in
/// "the output of 'k.cl'". Claim all outputs before the work that makes them.
llvm::Error claimOutput(llvm::StringRef Path, const llvm::Twine &Purpose);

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
