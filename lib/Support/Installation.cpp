#include "gpucc/Support/Installation.h"

namespace gpucc {

std::string installedPath(const llvm::Twine &Relative) {
  return (installPrefix() + "/" + Relative).str();
}

} // namespace gpucc
