// Bridges the libraries that do without LLVM to llvm::Expected.

#ifndef GPUCC_SUPPORT_EXPECTED_H
#define GPUCC_SUPPORT_EXPECTED_H

#include "gpucc/Interface/Result.h"
#include "llvm/Support/Error.h"

namespace gpucc {

template <typename T> llvm::Expected<T> expected(Result<T> R) {
  if (!R)
    return llvm::createStringError(R.failure().Message);
  return std::move(*R);
}

inline llvm::Error expected(const Result<> &R) {
  return R ? llvm::Error::success()
           : llvm::Error(llvm::createStringError(R.failure().Message));
}

/// Puts a file's name in front of an error.
inline llvm::Error inFile(llvm::StringRef Name, llvm::Error E) {
  return llvm::createStringError("'" + Name + "': " + toString(std::move(E)));
}

} // namespace gpucc

#endif
