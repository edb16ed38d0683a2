// Carries the kernel interface inside a SPIR-V module.
//
// It goes in OpString instructions, which every environment accepts. A string
// holds at most 65,535 characters, so the JSON is cut into numbered pieces.

#ifndef GPUCC_SPIRV_EMBEDDEDINTERFACE_H
#define GPUCC_SPIRV_EMBEDDEDINTERFACE_H

#include "gpucc/SPIRV/Module.h"

namespace gpucc::spirv {

/// Embeds any text in this way, in pieces that open with \p Label.
void embedDocument(Module &M, llvm::StringRef Label, llvm::StringRef Text);
void embedInterface(Module &M, llvm::StringRef JSON);

/// One document for each gpucc module that went into this one; other linkers
/// keep them all.
llvm::Expected<std::vector<std::string>> embeddedInterfaces(const Module &M);

} // namespace gpucc::spirv

#endif
