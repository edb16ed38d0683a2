// Finds this machine's AMD GPUs, for --offload-arch=native, in what the
// kernel's driver publishes. That needs no ROCm.

#include "gpucc/Driver/TargetID.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace gpucc {

std::vector<std::string> nativeGPUs(StringRef Topology) {
  std::vector<std::string> Found;
  for (unsigned Node = 0;; ++Node) {
    auto Properties = MemoryBuffer::getFileAsStream(
        Topology + "/" + Twine(Node) + "/properties");
    if (!Properties)
      return Found;
    // 90010 is gfx90a, and a CPU has zero.
    unsigned Version = 0;
    StringRef Text =
        (*Properties)->getBuffer().split("gfx_target_version ").second;
    if (Text.consumeInteger(10, Version) || !Version)
      continue;
    Found.push_back("gfx" + utostr(Version / 10000) +
                    utostr(Version / 100 % 100) +
                    utohexstr(Version % 100, /*LowerCase=*/true));
  }
}

} // namespace gpucc
