// NumPy's .npy files.

#ifndef GPUCC_LAUNCHER_NUMPY_H
#define GPUCC_LAUNCHER_NUMPY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace gpucc {

struct NumPyField {
  /// Empty for padding.
  std::string Name;
  /// NumPy's letter. A nested record has V, and members.
  char Kind = 'V';
  uint64_t ItemSize = 0;
  std::vector<uint64_t> Shape;
  std::vector<NumPyField> Members;

  uint64_t size() const;
};

struct NumPyArray {
  /// NumPy's letter: b, i, u or f, or V for records and raw bytes.
  char Kind = 'V';
  uint64_t ItemSize = 1;
  std::vector<uint64_t> Shape;
  /// Little-endian, and in C's order.
  std::string Bytes;
  /// For records, the header's own description of them, and what that says.
  std::string Description;
  std::vector<NumPyField> Fields;

  /// As in "float32".
  std::string typeName() const;
};

/// Reads format versions 1 to 3, in either byte order and either element order.
llvm::Expected<NumPyArray> parseNumPy(llvm::StringRef File);
std::string writeNumPy(const NumPyArray &Array);

} // namespace gpucc

#endif
