// The translator goes by how a mangled name begins, even if the function has a
// body: it would make a conversion of convert_color(int). It leaves static
// functions alone, so each of the program's is spelled as one while it runs.

#include "OwnNames.h"
#include "gpucc/Builtins/Catalogue.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc {

StringMap<std::string> hideOwnNames(Module &IR) {
  StringMap<std::string> TrueNames;
  for (Function &F : IR) {
    StringRef Rest = F.getName();
    if (!Rest.consume_front("_Z") || Rest.empty() || !isDigit(Rest[0]) ||
        isKernel(F) || isDirectSPIRVName(F.getName()))
      continue;
    std::optional<Builtin> Namesake = findBuiltin(F.getName(), F.arg_size());
    if (F.isDeclaration() && Namesake && !Namesake->HasForeignTypes)
      continue;
    std::string Name = F.getName().str();
    F.setName("_ZL" + Rest.str());
    // A driver, too, may give its built-in that name.
    if (!Namesake || !F.hasLocalLinkage())
      TrueNames[F.getName()] = std::move(Name);
  }
  return TrueNames;
}

void restoreOwnNames(spirv::Module &M,
                     const StringMap<std::string> &TrueNames) {
  auto Restore = [&](spirv::Instruction &I, size_t Index) {
    auto Found = TrueNames.find(I.string(Index));
    if (Found == TrueNames.end())
      return;
    const spirv::Instruction Old = I;
    I.truncate(Index);
    I.add(Found->second);
    while (++Index < Old.size())
      I.add(Old.operands()[Index].Kind, Old[Index]);
  };
  for (spirv::Instruction &I : M.Debug)
    if (I.opcode() == spv::Op::OpName)
      Restore(I, 1);
  for (spirv::Instruction &I : M.Annotations)
    if (I.opcode() == spv::Op::OpDecorate &&
        I.as<spv::Decoration>(1) == spv::Decoration::LinkageAttributes)
      Restore(I, 2);
}

} // namespace gpucc
