// Text files as editors save them.

#ifndef GPUCC_SUPPORT_TEXT_H
#define GPUCC_SUPPORT_TEXT_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gpucc {

/// Makes UTF-8 of UTF-16 and UTF-32 that have a byte-order mark, and drops the
/// mark. Other bytes stay as they are. Refuses NUL, and a text that is beyond
/// limits::InputBytes.
llvm::Error decodeText(std::unique_ptr<llvm::MemoryBuffer> &Text);

/// readFile(), and then decodeText().
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readText(llvm::StringRef Path);

} // namespace gpucc

#endif
