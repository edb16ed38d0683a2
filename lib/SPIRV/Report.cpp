// Says where in the source a module needs what its target lacks.
//
// A need often sits on a type, which has no line. So the instructions that
// depend on it are followed to the first one with a line in each function, and
// the calls from there up to the kernels.

#include "gpucc/SPIRV/Environment.h"
#include "gpucc/SPIRV/Views.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc::spirv {

static std::string kernelsReaching(const ModuleIndex &Index,
                                   ArrayRef<EntryPoint> Entries,
                                   const DenseMap<Id, SmallVector<Id>> &Callers,
                                   Id Function) {
  SetVector<Id> Reaching;
  Reaching.insert(Function);
  for (size_t Next = 0; Next < Reaching.size(); ++Next)
    for (Id Caller : Callers.lookup(Reaching[Next]))
      Reaching.insert(Caller);
  SmallVector<std::string> Names;
  for (const EntryPoint &Entry : Entries)
    if (Reaching.contains(Entry.Function))
      Names.push_back(quotedName(Entry.Name));
  if (Names.empty())
    return Index.name(Function).empty()
               ? "a function needs"
               : "function " + quotedName(Index.name(Function)) + " needs";
  return Names.size() == 1 ? "kernel " + Names[0] + " needs"
                           : "kernels " + join(Names, ", ") + " need";
}

/// A function of the device's library has no lines, so its callers stand for
/// it.
static std::vector<ModuleIndex::Use>
placedUses(const ModuleIndex &Index, ArrayRef<const Instruction *> Users) {
  std::vector<ModuleIndex::Use> Direct = Index.firstUses(Users), Uses = Direct;
  DenseSet<Id> Seen;
  while (!Uses.empty() &&
         none_of(Uses, [](const auto &U) { return bool(U.Place); })) {
    DenseSet<Id> Callees;
    for (const ModuleIndex::Use &U : Uses)
      if (Seen.insert(U.Function).second)
        Callees.insert(U.Function);
    std::vector<const Instruction *> Calls;
    Index.module().forEach([&](const Instruction &I) {
      if (I.opcode() == Op::OpFunctionCall && Callees.contains(I[2]))
        Calls.push_back(&I);
    });
    Uses = Index.firstUses(Calls);
  }
  // The translator wraps each kernel in an entry point that has no lines.
  erase_if(Uses, [](const auto &U) { return !U.Place; });
  return Uses.empty() ? Direct : Uses;
}

void reportMismatches(const ModuleIndex &Index, const Requirements &Needs,
                      const TargetEnvironment &Target, DiagnosticList &Diags) {
  std::vector<Mismatch> Faults = check(Index.module(), Needs, Target);
  if (Faults.empty())
    return;
  std::vector<EntryPoint> Entries = entryPoints(Index);
  DenseMap<Id, SmallVector<Id>> Callers;
  for (const Function &F : Index.module().Functions)
    for (const Block &B : F.Blocks)
      for (const Instruction &I : B.Body)
        if (I.opcode() == Op::OpFunctionCall)
          Callers[I[2]].push_back(F.id());

  for (const Mismatch &Fault : Faults) {
    std::string Rest = " " + Fault.What +
                       (Fault.Because.empty() ? "" : " for " + Fault.Because) +
                       ", which " + Target.name() + " does not allow; " +
                       Fault.Remedy;
    std::vector<ModuleIndex::Use> Uses = placedUses(Index, Fault.Users);
    for (const ModuleIndex::Use &U : Uses)
      Diags.report(Severity::Error, U.Place,
                   kernelsReaching(Index, Entries, Callers, U.Function) + Rest);
    if (Uses.empty())
      Diags.report(Severity::Error, {}, "the module needs" + Rest);
  }
}

} // namespace gpucc::spirv
