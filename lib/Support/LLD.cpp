#include "gpucc/Support/LLD.h"
#include "gpucc/Support/Transcript.h"
#include "lld/Common/Driver.h"
#include <mutex>

LLD_HAS_DRIVER(elf)

using namespace llvm;

namespace gpucc {

static void replaceAll(std::string &Text, const std::string &Old,
                       const std::string &New) {
  for (size_t At = 0; (At = Text.find(Old, At)) != std::string::npos;
       At += New.size())
    Text.replace(At, Old.size(), New);
}

Error runLLD(ArrayRef<std::string> Arguments, const FileNames &Names) {
  // A mapped output would turn a full disk into a signal.
  std::vector<const char *> Pointers = {"ld.lld", "--threads=1",
                                        "--no-mmap-output-file"};
  for (const std::string &Argument : Arguments)
    Pointers.push_back(Argument.c_str());

  std::string Said;
  raw_string_ostream OS(Said);
  static std::mutex OneAtATime;
  std::scoped_lock Lock(OneAtATime);
  bool Failed =
      lld::lldMain(Pointers, OS, OS, {{lld::Gnu, &lld::elf::link}}).retCode;
  for (const auto &[Path, Name] : Names)
    replaceAll(Said, Path, Name);
  replaceAll(Said, "ld.lld: ", "gpucc: ");
  if (!Failed) {
    messages() << Said;
    return Error::success();
  }
  StringRef Text = StringRef(Said).rtrim();
  Text.consume_front("gpucc: error: ");
  return createStringError(Text);
}

} // namespace gpucc
