// Mends what the translator gets wrong about positions in the module, which no
// shape of its input can prevent.

#include "gpucc/SPIRV/ModuleIndex.h"
#include "gpucc/SPIRV/Translator.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gpucc::spirv {

/// In a kernel, a loop merge only carries the loop's hints. Each is moved to
/// just before its branch, or dropped if the loop does not have the shape that
/// a merge describes.
static void repairLoopMerges(Function &F) {
  DenseSet<Id> MergeBlocks;
  auto IsMerge = [](const Instruction &I) {
    return I.opcode() == Op::OpLoopMerge;
  };
  for (Block &B : F.Blocks) {
    auto First = find_if(B.Body, IsMerge);
    if (First == B.Body.end())
      continue;
    Instruction Merge = *First;
    erase_if(B.Body, IsMerge);

    Op Branch = B.terminator().opcode();
    Id Exit = Merge[0], Continue = Merge[1];
    bool HasHint = Merge[2] != 0;
    if (HasHint &&
        (Branch == Op::OpBranch || Branch == Op::OpBranchConditional) &&
        Exit != B.label() && Exit != Continue &&
        MergeBlocks.insert(Exit).second)
      B.Body.insert(B.Body.begin() + (&B.terminator() - B.Body.data()), Merge);
  }
}

/// From SPIR-V 1.4 an entry point lists every global variable that it uses.
/// The translator forgets those that it made itself, or that constants name.
static void repairInterfaces(Module &M) {
  if (M.SPIRVVersion < version(1, 4))
    return;
  ModuleIndex Index(M);
  for (Instruction &Entry : M.EntryPoints) {
    Entry.truncate(3);
    for (Id Used : Index.reachableFrom(Entry[1]))
      if (Index.definition(Used).opcode() == Op::OpVariable)
        Entry.add(SPV_OPERAND_TYPE_ID, Used);
  }
}

void repairTranslation(Module &M) {
  for_each(M.Functions, repairLoopMerges);
  repairInterfaces(M);
}

void keepOnlyLines(Module &M) {
  auto Import = find_if(M.ExtInstImports, [](const Instruction &I) {
    return I.string(1) == "OpenCL.DebugInfo.100";
  });
  if (Import == M.ExtInstImports.end())
    return;
  Id Set = Import->result();
  M.ExtInstImports.erase(Import);

  DenseSet<Id> Used;
  M.forEachList([&](Instructions &List) {
    erase_if(List, [&](const Instruction &I) {
      return I.opcode() == Op::OpExtInst && I[2] == Set;
    });
    for (const Instruction &I : List)
      for (const Operand &O : I.operands())
        if (O.isUse())
          Used.insert(I.words()[O.Offset]);
  });
  erase_if(M.Debug, [&](const Instruction &I) {
    return I.opcode() == Op::OpString && !Used.contains(I.result());
  });
}

} // namespace gpucc::spirv
