#include "gpucc/Offload/Checks.h"
#include "gpucc/Interface/Reports.h"

namespace gpucc::offload {

using std::to_string;

std::string startOfChecks(const std::vector<uint64_t> &Sizes) {
  return std::string(sizeof(AccessFault), '\0')
      .append(reinterpret_cast<const char *>(Sizes.data()),
              Sizes.size() * sizeof(uint64_t));
}

static std::string position(const uint32_t (&At)[3]) {
  return "(" + to_string(At[0]) + ", " + to_string(At[1]) + ", " +
         to_string(At[2]) + ")";
}

static std::string bytes(uint64_t Count) {
  return to_string(Count) + (Count == 1 ? " byte" : " bytes");
}

std::string describeFault(const AccessChecks &Checks,
                          const FunctionInterface &Kernel,
                          std::string_view Buffer) {
  AccessFault F = {};
  Buffer.copy(reinterpret_cast<char *>(&F), sizeof F);
  if (!F.Access)
    return "";
  std::string Named = "kernel '" + Kernel.Name + "'";
  if (F.Access > Checks.Accesses.size() ||
      F.Object - 1 >= Checks.Objects.size())
    return printable(Named + " has overwritten the buffer of its checks");

  const auto &[Place, Writes] = Checks.Accesses[F.Access - 1];
  bool IsOfHIPProgram = Kernel.declaredArguments() == Kernel.Arguments.size();
  std::string Who = IsOfHIPProgram ? "thread " + position(F.Item) +
                                         " of block " + position(F.Group)
                                   : "work-item " + position(F.Item);
  return printable(Place + (Place.empty() ? "" : ": ") + Who + " of " + Named +
                   (Writes ? " writes " : " reads ") + bytes(F.Bytes) +
                   " at offset " + to_string(F.Offset) + " of " +
                   Checks.Objects[F.Object - 1] + ", which has " +
                   bytes(F.Size));
}

} // namespace gpucc::offload
