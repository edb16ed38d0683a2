#include "Guards.h"

using namespace llvm;

namespace gpucc {

/// A run of one value would hide a kernel that writes that value.
static std::string guard() {
  std::string Bytes(4096, '\0');
  for (auto [Index, Byte] : enumerate(Bytes))
    Byte = char(0xa5 + 2 * (Index % 29));
  return Bytes;
}

static bool hasGuard(const opencl::Argument &A) {
  return A.Kind == opencl::Argument::Buffer && !A.Bytes.empty();
}

void addGuards(opencl::Launch &What) {
  for (opencl::Argument &A : make_filter_range(What.Arguments, hasGuard))
    A.Bytes += guard();
}

Error checkGuards(opencl::Launch &What, StringRef Kernel) {
  const std::string Guard = guard();
  Error Faults = Error::success();
  for (opencl::Argument &A : make_filter_range(What.Arguments, hasGuard)) {
    size_t Size = A.Bytes.size() - Guard.size();
    size_t Intact =
        std::mismatch(Guard.begin(), Guard.end(), &A.Bytes[Size]).first -
        Guard.begin();
    A.Bytes.resize(Size);
    if (Intact < Guard.size())
      Faults = joinErrors(
          std::move(Faults),
          createStringError("kernel '" + Kernel + "' wrote beyond '" + A.Name +
                            "', which has " + Twine(Size) + " bytes, at byte " +
                            Twine(Size + Intact)));
  }
  return Faults;
}

} // namespace gpucc
