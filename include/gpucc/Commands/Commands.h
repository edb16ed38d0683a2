// The subcommands: gpucc abi, devices, inspect and run.

#ifndef GPUCC_COMMANDS_COMMANDS_H
#define GPUCC_COMMANDS_COMMANDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace gpucc {

/// Takes the arguments after the command's name. Returns false on failure.
using Command = bool (*)(llvm::ArrayRef<std::string> Arguments);

/// Null if there is no such command.
Command findCommand(llvm::StringRef Name);

} // namespace gpucc

#endif
