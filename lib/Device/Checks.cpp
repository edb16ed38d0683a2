#include "gpucc/Device/Checks.h"
#include "gpucc/Offload/Checks.h"

namespace gpucc {

void addChecks(const FunctionInterface &Kernel, opencl::Launch &What) {
  if (Kernel.declaredArguments() == Kernel.Arguments.size())
    return;
  std::vector<uint64_t> Sizes;
  Sizes.reserve(What.Arguments.size());
  for (const opencl::Argument &A : What.Arguments)
    Sizes.push_back(A.LocalBytes +
                    (A.SameAs ? What.Arguments[*A.SameAs] : A).Bytes.size());
  What.Arguments.push_back({opencl::Argument::Buffer, ChecksArgument,
                            offload::startOfChecks(Sizes), /*ReadBack=*/true});
}

Result<> takeChecks(const KernelInterface &Interface,
                    const FunctionInterface &Kernel, opencl::Launch &What) {
  if (Kernel.declaredArguments() == Kernel.Arguments.size())
    return {};
  std::string Fault =
      offload::describeFault(Interface.Checks.value_or(AccessChecks()), Kernel,
                             What.Arguments.back().Bytes);
  What.Arguments.pop_back();
  return Fault.empty() ? Result<>() : Failure{Fault};
}

} // namespace gpucc
