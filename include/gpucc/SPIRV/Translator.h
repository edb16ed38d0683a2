// The Khronos translator, which is packaged only as a program.

#ifndef GPUCC_SPIRV_TRANSLATOR_H
#define GPUCC_SPIRV_TRANSLATOR_H

#include "gpucc/SPIRV/Module.h"
#include "gpucc/Support/ChildProcess.h"

namespace gpucc::spirv {

class Translator {
public:
  /// \p Extensions are those that the output may use.
  explicit Translator(std::vector<std::string> Extensions);

  std::vector<std::string> command(Version Cap) const;

  /// Starts the program for the next translation to SPIR-V 1.0, which is the
  /// usual one. It takes longer to start than a small file takes to compile.
  llvm::Error warmUp();

  /// Returns a module that uses nothing newer than \p Bitcode needs. It has not
  /// been repaired or validated, and may claim the wrong version.
  llvm::Expected<Module> toSPIRV(llvm::StringRef Bitcode);

  /// Returns bitcode that calls the built-ins by their `__spirv_` names.
  llvm::Expected<std::string> toBitcode(const Module &M);

private:
  llvm::Expected<std::unique_ptr<ChildProcess>>
  start(llvm::ArrayRef<std::string> Command) const;
  /// Uses \p Child, if that has been started already.
  llvm::Expected<ChildProcess::Result>
  run(llvm::ArrayRef<std::string> Command, llvm::StringRef Input,
      size_t ModuleSize, std::unique_ptr<ChildProcess> Child = nullptr);
  llvm::Error failure(const ChildProcess::Result &Result) const;

  std::string Program;
  std::vector<std::string> Extensions;
  /// The next one to run, and the last, which ends while we read its output.
  std::unique_ptr<ChildProcess> Waiting, Ending;
  /// Have the program load the library of cmake/LeanLLVM.cmake.
  std::vector<std::string> LeanVariables;
};

/// Mends the faults that the translator is known to leave in its output.
void repairTranslation(Module &M);

/// Has each entry point list the variables that the module's version asks for.
void listInterfaces(Module &M);

/// Removes the debug instruction set, which a runtime need not accept, and
/// keeps the line information of core SPIR-V.
void keepOnlyLines(Module &M);

} // namespace gpucc::spirv

#endif
