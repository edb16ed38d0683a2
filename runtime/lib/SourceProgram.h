// Device code as text, which gpucc compiles while the program runs.

#ifndef GPUCC_RUNTIME_SOURCEPROGRAM_H
#define GPUCC_RUNTIME_SOURCEPROGRAM_H

#include <map>
#include <string>
#include <vector>

namespace gpucc::hip {

struct SourceProgram {
  /// Fills in the rest. Returns false if the source or an option is wrong.
  bool compile(const std::vector<std::string> &Options);

  std::string Name, Source;
  /// By the name with which each is included.
  std::map<std::string, std::string> Headers;
  /// By the expression for each one's address.
  std::map<std::string, std::string> Symbols;

  std::string Log;
  /// A bundle, for hipModuleLoadData. Empty until a compile has succeeded.
  std::string Code;
};

} // namespace gpucc::hip

#endif
