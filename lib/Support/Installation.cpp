#include "gpucc/Support/Installation.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {

std::string installedPath(const Twine &Relative) {
  static const std::string Program =
      sys::fs::getMainExecutable("gpucc", nullptr);
  return (sys::path::parent_path(sys::path::parent_path(Program)) + "/" +
          Relative)
      .str();
}

} // namespace gpucc
