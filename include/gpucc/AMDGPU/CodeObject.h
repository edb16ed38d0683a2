// What gpucc stores in, and reads from, an AMDGPU ELF file.

#ifndef GPUCC_AMDGPU_CODEOBJECT_H
#define GPUCC_AMDGPU_CODEOBJECT_H

#include "gpucc/Interface/JSON.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace llvm {
class Module;
}

namespace gpucc::amdgpu {

/// Stores the kernel interface in a section that is not loaded to the device.
void embedInterface(llvm::Module &M, llvm::StringRef JSON);
void dropEmbeddedInterfaces(llvm::Module &M);

/// Stores IR in a relocatable object, in a section that linkers discard. When
/// gpucc links the object it compiles that IR with the rest of the program: a
/// kernel's register count must cover its callees, and lld cannot raise it.
void embedBitcode(llvm::Module &M, llvm::StringRef Bitcode);

struct CodeObject {
  bool IsLinked = false;
  /// One for each gpucc module that went into this file.
  std::vector<std::string> Interfaces;
  /// Empty unless gpucc or its plugin made this object.
  llvm::StringRef Bitcode;
  std::vector<std::string> Defined, Undefined;
  ResourceMap Resources;
};

/// The result refers to \p Buffer.
llvm::Expected<CodeObject> readCodeObject(llvm::MemoryBufferRef Buffer);

} // namespace gpucc::amdgpu

#endif
