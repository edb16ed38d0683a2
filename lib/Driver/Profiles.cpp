// Finds the file that --device-profile= names.

#include "gpucc/Driver/Options.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Installation.h"
#include "gpucc/Support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gpucc {

static Expected<std::string> shippedProfile(StringRef Name) {
  std::set<std::string> Names;
  std::error_code Failed;
  for (sys::fs::directory_iterator
           Next(installedPath("share/gpucc/profiles"), Failed),
       End;
       Next != End && !Failed; Next.increment(Failed)) {
    if (sys::path::extension(Next->path()) != ".json")
      continue;
    if (sys::path::stem(Next->path()) == Name)
      return Next->path();
    Names.insert(sys::path::stem(Next->path()).str());
  }
  return createStringError(
      "'" + Name +
      "' is no file, and none of gpucc's profiles: " + join(Names, ", "));
}

Expected<ProfileFile> readProfileFile(StringRef Name) {
  auto [Given, Only] =
      sys::fs::exists(Name) ? std::pair(Name, StringRef()) : Name.rsplit('#');
  std::string Path = Given.str();
  if (!sys::fs::exists(Path) && Path != "-" &&
      Path.find_first_of("./") == std::string::npos)
    if (Error E = shippedProfile(Given).moveInto(Path))
      return E;
  auto File = readText(Path);
  if (!File)
    return File.takeError();
  StringRef Text = (*File)->getBuffer();
  Expected<CommonProfiles> Profiles =
      expected(profileFromJSON(Text, Only.str()));
  if (!Profiles)
    return inFile(Path, Profiles.takeError());
  return ProfileFile{Path, xxh3_64bits((Text + Only).str()),
                     std::move(*Profiles)};
}

} // namespace gpucc
