// An input file, read once, and what kind of file it is.

#ifndef GPUCC_DRIVER_INPUT_H
#define GPUCC_DRIVER_INPUT_H

#include "gpucc/Driver/Options.h"
#include "llvm/Support/MemoryBuffer.h"

namespace gpucc {

enum class InputKind {
  Source,
  IR,
  SPIRV,
  /// An AMDGPU object or code object.
  ELF,
  /// Device code for several targets.
  Bundle,
  /// An object, a library or a program of the host.
  HostBinary,
};

struct Input {
  /// "-" for standard input.
  std::string Path;
  InputKind Kind = InputKind::Source;
  /// For a source, what Clang's -x calls its language.
  std::string Language;
  std::unique_ptr<llvm::MemoryBuffer> Contents;

  /// A binary is known by its contents, and text by -x or its extension.
  static llvm::Expected<Input>
  classify(const InputName &Name, std::unique_ptr<llvm::MemoryBuffer> Contents);
  static llvm::Expected<Input> read(const InputName &Name);

  bool isHIP() const { return llvm::StringRef(Language).starts_with("hip"); }
  bool isForHost() const {
    return Kind == InputKind::HostBinary || Language == "c" ||
           Language == "c++";
  }
  llvm::StringRef displayName() const {
    return Path == "-" ? "<stdin>" : llvm::StringRef(Path);
  }
  llvm::StringRef stem() const;
};

} // namespace gpucc

#endif
