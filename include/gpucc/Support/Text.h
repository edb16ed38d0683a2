// Text files as editors save them.

#ifndef GPUCC_SUPPORT_TEXT_H
#define GPUCC_SUPPORT_TEXT_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gpucc {

/// Whether the text that starts with these bytes is UTF-16 or UTF-32.
bool isWideText(llvm::StringRef Start);

/// Makes UTF-8 of UTF-16 and UTF-32, and drops a byte-order mark. Other bytes
/// stay as they are. Refuses a text that is beyond limits::InputBytes.
llvm::Error decodeText(std::unique_ptr<llvm::MemoryBuffer> &Text);

/// readFile(), and then decodeText().
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readText(llvm::StringRef Path);

} // namespace gpucc

#endif
