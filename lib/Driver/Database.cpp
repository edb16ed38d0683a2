// The entries of -MJ, for editors.
//
// clangd runs a Clang of its own on an entry's flags. So they have to say what
// gpucc tells Clang in other ways, and must not tie it to this release.

#include "Database.h"
#include "FeatureMacros.h"
#include "gpucc/Support/Installation.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace gpucc {

static Flags openCLFlags(const Job &J, const clang::CompilerInvocation &Clang) {
  Flags All = featureFlags(
      Clang, J.To->features(Clang.getLangOpts().getOpenCLCompatibleVersion(),
                            /*ShowAll=*/false));
  append_range(All, Flags{"-Dvk_descriptor(set,binding)=", "-include",
                          installedPath("share/gpucc/editor/opencl.h")});
  return All;
}

Expected<std::string> databaseEntry(StringRef Clangs, const Job &J,
                                    const clang::CompilerInvocation &Clang) {
  Expected<json::Value> Entry = json::parse(Clangs.rtrim(",\n"));
  if (!Entry)
    return Entry.takeError();
  json::Array &Arguments = *Entry->getAsObject()->getArray("arguments");
  // The last is the target of this pass, which for HIP is not the driver's.
  Arguments.pop_back();
  json::Array Kept;
  for (auto Next = Arguments.begin(); Next != Arguments.end(); ++Next)
    if (*Next == "-resource-dir")
      ++Next;
    else if (*Next == "--offload-host-only")
      Kept.push_back("--cuda-host-only");
    else if (*Next != "--no-default-config")
      Kept.push_back(*Next);
  Kept.push_back("-Wno-unknown-warning-option");
  if (Clang.getLangOpts().OpenCL)
    for (std::string &Flag : openCLFlags(J, Clang))
      Kept.push_back(std::move(Flag));
  Arguments = std::move(Kept);
  return formatv("{0},\n", *Entry).str();
}

} // namespace gpucc
