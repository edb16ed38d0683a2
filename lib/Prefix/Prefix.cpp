#include "gpucc/Prefix/Prefix.h"
#include <dlfcn.h>
#include <filesystem>
#include <link.h>

namespace gpucc {

static std::string findPrefix() {
  static const char Anchor = 0;
  Dl_info Unused;
  link_map *Self = nullptr;
  dladdr1(&Anchor, &Unused, reinterpret_cast<void **>(&Self), RTLD_DL_LINKMAP);
  // The loader has no name for the program itself.
  const char *File = Self && *Self->l_name ? Self->l_name : "/proc/self/exe";
  std::error_code Ignored;
  return std::filesystem::canonical(File, Ignored).parent_path().parent_path();
}

// A library may be loaded by a relative name, and the folder changed later.
[[maybe_unused]] static const std::string &FoundAtLoad = installPrefix();

const std::string &installPrefix() {
  // Never destroyed, because exit handlers and other threads may still ask.
  static const auto *Prefix = new std::string(findPrefix());
  return *Prefix;
}

} // namespace gpucc
