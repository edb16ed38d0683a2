// Runs lld in this process. It works on files, and one link at a time.

#ifndef GPUCC_SUPPORT_LLD_H
#define GPUCC_SUPPORT_LLD_H

#include "gpucc/Support/Files.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace gpucc {

/// The temporary files of one link. Adding one gives its path.
class LinkFiles {
public:
  llvm::Expected<std::string> addInput(llvm::MemoryBufferRef Object);
  llvm::Expected<std::string> addOutput(llvm::StringRef Name);
  llvm::Expected<std::string> readOutput() const;
  /// Replaces each path by what the user calls the file's contents.
  void restoreNames(std::string &Message) const;

private:
  std::vector<std::pair<ScratchFile, std::string>> Files;
  std::string Output;
};

/// Claims the files that flags such as -Map have a linker write.
llvm::Error claimLinkerOutputs(llvm::ArrayRef<std::string> Flags);

/// Prints lld's warnings, and returns its errors. What it has read is protected
/// as an input.
llvm::Error runLLD(llvm::ArrayRef<std::string> Arguments,
                   const LinkFiles &Files);

} // namespace gpucc

#endif
