#include "gpucc/Interface/BuildOptions.h"

namespace gpucc {

BuildOptions combine(const BuildOptions &A, const BuildOptions &B) {
  BuildOptions Both = A;
  Both.insert(B.begin(), B.end());
  if (Both.count(option::OpenCLC3))
    Both.erase(option::OpenCLC2);
  if (!A.count(option::FlushDenormals) || !B.count(option::FlushDenormals))
    Both.erase(option::FlushDenormals);
  return Both;
}

std::string toText(const BuildOptions &Options) {
  std::string Text;
  for (const std::string &Option : Options)
    Text += (Text.empty() ? "" : " ") + Option;
  return Text;
}

} // namespace gpucc
