#include "TargetID.h"
#include "clang/Basic/TargetID.h"

using namespace llvm;

namespace gpucc {

bool canonicalize(Target &T) {
  StringMap<bool> Features;
  std::optional<StringRef> Name =
      clang::parseTargetID(Triple(T.triple()), T.Processor, &Features);
  if (Name)
    T.Processor = clang::getCanonicalTargetID(*Name, Features);
  return Name.has_value();
}

Error checkTogether(ArrayRef<Target> Targets) {
  std::set<StringRef> Processors;
  for (const Target &T : Targets)
    if (!T.Processor.empty())
      Processors.insert(T.Processor);
  auto Conflict = clang::getConflictTargetIDCombination(Processors);
  if (!Conflict)
    return Error::success();
  return createStringError(
      "the architectures '" + Conflict->first + "' and '" + Conflict->second +
      "' conflict; give a feature for all of a processor's, or for none");
}

} // namespace gpucc
