// Documents inside a SPIR-V module.
//
// They go in OpString instructions, which every environment accepts. A string
// holds at most 65,535 characters, so a document is cut into pieces of the form
// "<label> <number>/<count> <text>".

#ifndef GPUCC_INTERFACE_EMBEDDED_H
#define GPUCC_INTERFACE_EMBEDDED_H

#include "gpucc/Interface/Result.h"
#include "gpucc/Interface/Words.h"

namespace gpucc {

struct DocumentKind {
  std::string_view Label;
  /// What a message calls it.
  std::string_view Noun;
};

inline constexpr DocumentKind InterfaceDocument = {"gpucc.interface",
                                                   "kernel interface"};

std::vector<std::string> cutIntoPieces(const DocumentKind &Kind,
                                       std::string_view Text);

/// The documents among a module's strings. There is one for each gpucc module
/// that went into it, because other linkers keep them all.
Result<std::vector<std::string>>
joinPieces(const DocumentKind &Kind,
           const std::vector<std::string_view> &Strings);

/// The same for a module's words.
Result<std::vector<std::string>> embeddedDocuments(const DocumentKind &Kind,
                                                   const words::Module &M);

} // namespace gpucc

#endif
