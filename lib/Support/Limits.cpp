#include "gpucc/Support/Limits.h"
#include "llvm/ADT/StringRef.h"
#include <cstdlib>

namespace gpucc::limits {

static uint64_t setting(const char *Variable, uint64_t Default) {
  uint32_t Value = 0;
  return llvm::StringRef(getenv(Variable)).getAsInteger(10, Value) ? Default
                                                                   : Value;
}

uint64_t memoryBytes() {
  static const uint64_t Bytes = setting("GPUCC_MEMORY_LIMIT", 4096) << 20;
  return Bytes;
}

uint64_t translatorSeconds(uint64_t InputSize) {
  return setting("GPUCC_TRANSLATOR_TIMEOUT", 30 + InputSize / 5000);
}

} // namespace gpucc::limits
