// Options to jobs, and running the jobs.

#ifndef GPUCC_DRIVER_DRIVER_H
#define GPUCC_DRIVER_DRIVER_H

#include "gpucc/Driver/Input.h"

namespace gpucc {

/// What one job made.
struct Product {
  std::string Bytes;
  /// Nothing if no input had one.
  std::optional<KernelInterface> Interface;
  /// The files that were read, if the flags ask for a dependency file.
  std::vector<std::string> Read;
  /// Other forms of the same code, by their names in a bundle.
  std::map<std::string, std::string> Companions;
};

/// Does what a command line asks, and writes the outputs. Diagnostics go to
/// standard error. Returns false on failure.
bool runDriver(const Options &Opts);

/// Builds \p Inputs into one output, in memory.
std::optional<Product> buildInMemory(const Options &Opts,
                                     llvm::ArrayRef<Input> Inputs);

/// Reads stored interfaces, and links them. Returns nothing if there are none.
llvm::Expected<std::optional<KernelInterface>>
joinInterfaces(llvm::ArrayRef<std::string> Documents);

bool usesPlugins(llvm::ArrayRef<std::string> Arguments);
/// Replaces this process by the driver that can load plugins. Returns only if
/// that fails.
llvm::Error handOverToSharedDriver(const char *Self,
                                   llvm::ArrayRef<std::string> Arguments);

/// Prints each error as "gpucc: error: ...". Returns true if there was none.
bool succeeded(llvm::Error E);

/// Returns nothing after printing the error.
template <typename T> std::optional<T> reported(llvm::Expected<T> Value) {
  if (!succeeded(Value.takeError()))
    return std::nullopt;
  return std::move(*Value);
}

/// Fails if writing \p Output would destroy an input.
llvm::Error checkOutput(const Options &Opts, llvm::StringRef Output);

} // namespace gpucc

#endif
