// Runs lld in this process. It works on files, and one link at a time.

#ifndef GPUCC_SUPPORT_LLD_H
#define GPUCC_SUPPORT_LLD_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace gpucc {

/// Each temporary file, and what the user calls its contents.
using FileNames = std::vector<std::pair<std::string, std::string>>;

/// Prints lld's warnings, and returns its errors.
llvm::Error runLLD(llvm::ArrayRef<std::string> Arguments,
                   const FileNames &Names);

} // namespace gpucc

#endif
