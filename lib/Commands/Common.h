// What the subcommands share: their own flags, and their input.

#ifndef GPUCC_LIB_COMMANDS_COMMON_H
#define GPUCC_LIB_COMMANDS_COMMON_H

#include "gpucc/Driver/Driver.h"
#include "gpucc/Interface/Reports.h"

namespace gpucc {

/// A command's arguments, from which it takes its own flags. The rest are
/// files and compile flags.
class CommandLine {
public:
  explicit CommandLine(llvm::ArrayRef<std::string> Arguments)
      : Rest(Arguments) {}

  bool takeFlag(llvm::StringRef Name);
  /// Takes every "--name value" and "--name=value".
  std::vector<std::string> takeAll(llvm::StringRef Name);
  /// The last value, if there is one.
  std::optional<std::string> take(llvm::StringRef Name);
  /// Takes --format, whose default is the first choice.
  std::string takeFormat(llvm::ArrayRef<llvm::StringRef> Choices);
  bool wantsHelp() { return takeFlag("--help") || takeFlag("-h"); }

  const std::vector<std::string> &rest() const { return Rest; }
  /// Parses what is left, and reports any earlier fault.
  llvm::Expected<Options> finish();
  /// The same, for a command that takes no file and no compile flag.
  llvm::Error expectNoMore() const;

private:
  std::vector<std::string> Rest;
  std::string Fault;
};

struct Described {
  KernelInterface Interface;
  ResourceMap Resources;
  /// Of a shader, unless only its interface is at hand.
  std::optional<std::vector<VulkanNeed>> Needs;
};

/// The interface that is embedded in SPIR-V or an AMDGPU file.
llvm::Expected<Described> describeBinary(const Input &In);

llvm::Error noInterface(llvm::StringRef Name);

bool runABI(llvm::ArrayRef<std::string> Arguments);
bool runDevices(llvm::ArrayRef<std::string> Arguments);
bool runInspect(llvm::ArrayRef<std::string> Arguments);
bool runKernel(llvm::ArrayRef<std::string> Arguments);

} // namespace gpucc

#endif
