// Other people's plugins need the symbols of Clang and LLVM. The static driver
// exports none, because the OpenCL runtimes that it loads bring their own LLVM.
// So a command line with a plugin goes to a twin that uses the shared
// libraries.

#include "gpucc/Driver/Driver.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include <unistd.h>

using namespace llvm;

namespace gpucc {

bool usesPlugins(ArrayRef<std::string> Arguments) {
  return any_of(Arguments, [](StringRef Argument) {
    return Argument.starts_with("-fplugin=") ||
           Argument.starts_with("-fpass-plugin=") || Argument == "-load";
  });
}

Error handOverToSharedDriver(const char *Self,
                             ArrayRef<std::string> Arguments) {
  static int InThisProgram;
  std::string Twin =
      sys::fs::getMainExecutable(Self, &InThisProgram) + "-shared";
  std::vector<char *> Pointers = {Twin.data()};
  for (const std::string &Argument : Arguments)
    Pointers.push_back(const_cast<char *>(Argument.c_str()));
  Pointers.push_back(nullptr);
  execv(Twin.c_str(), Pointers.data());
  return createStringError("cannot start '" + Twin +
                           "', which loads plugins: " + sys::StrError());
}

} // namespace gpucc
