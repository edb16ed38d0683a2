// From LLVM IR to an AMDGPU code object: device libraries, back end and lld.

#ifndef GPUCC_AMDGPU_BACKEND_H
#define GPUCC_AMDGPU_BACKEND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/CodeGen.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <memory>
#include <optional>

namespace llvm {
class Module;
class TargetMachine;
class TargetOptions;
} // namespace llvm

namespace gpucc {
class DiagnosticList;
} // namespace gpucc

namespace gpucc::amdgpu {

enum class ImageSupport { None, Plain, Mipmaps };
ImageSupport imageSupportOf(llvm::StringRef Processor);

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createTargetMachine(llvm::StringRef Triple, llvm::StringRef Processor,
                    llvm::ArrayRef<std::string> Features,
                    const llvm::TargetOptions &Options,
                    llvm::CodeGenOptLevel Level);

/// The choices that the ROCm device libraries leave to the program.
struct DeviceLibraryOptions {
  std::string Folder;
  /// The folder is the one that gpucc was built with.
  bool IsDefault = false;
  bool FlushDenormals = false;
  bool FiniteOnly = false;
  bool UnsafeMath = false;
  bool CorrectlyRoundedSqrt = false;
};

/// What the passes for AMDGPU are told.
struct GPU {
  DiagnosticList &Diags;
  const llvm::TargetMachine &Machine;
  /// Nothing if the user links the built-ins.
  std::optional<DeviceLibraryOptions> Libraries;
};

/// Runs the back end. Its own errors go to the context's diagnostic handler.
llvm::Expected<std::string> emit(llvm::Module &M, llvm::TargetMachine &Machine,
                                 llvm::CodeGenFileType Type);

/// Links relocatable objects, given by their contents, into a code object.
llvm::Expected<std::string> link(llvm::ArrayRef<llvm::MemoryBufferRef> Objects,
                                 llvm::ArrayRef<std::string> LinkerFlags);

} // namespace gpucc::amdgpu

#endif
