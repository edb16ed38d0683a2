// The variables by which a build changes what hipcc does.

#include "gpucc/Driver/Options.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace gpucc {

static std::vector<std::string> wordsOf(StringRef Variable) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(sys::Process::GetEnv(Variable).value_or(""), Saver,
                             Words);
  return {Words.begin(), Words.end()};
}

static bool hasExtension(const InputName &In, ArrayRef<StringRef> Extensions) {
  return In.Language.empty() &&
         is_contained(Extensions, sys::path::extension(In.Path).lower());
}

static bool compilesAsWithHIPCC(const InputName &In) {
  return is_contained({"hip", "c", "c++"}, In.Language) ||
         hasExtension(In, {".hip", ".cu", ".cpp", ".cc", ".cxx", ".c"});
}

std::vector<std::string> hipccFlags(const Options &Opts) {
  bool Compiles = any_of(Opts.Inputs, compilesAsWithHIPCC);
  bool Links = Opts.Goal == Stage::Module && !Opts.DeviceOnly &&
               (Compiles || any_of(Opts.Inputs, [](const InputName &In) {
                  return hasExtension(In, {".o", ".a", ".so"});
                }));
  std::vector<std::string> Flags;
  if (Compiles) {
    Flags = wordsOf("HIPCC_COMPILE_FLAGS_APPEND");
    if (Opts.leavesDevicesOpen())
      for (const std::string &Processors : wordsOf("HCC_AMDGPU_TARGET"))
        Flags.push_back("--offload-arch=" + Processors);
  }
  if (Links)
    append_range(Flags, wordsOf("HIPCC_LINK_FLAGS_APPEND"));
  if (std::vector<std::string> Level = wordsOf("HIPCC_VERBOSE");
      (Compiles || Links) && !Level.empty() && Level[0] != "0")
    Flags.emplace_back("-v");
  return Flags;
}

} // namespace gpucc
