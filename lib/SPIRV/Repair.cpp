// Mends what the translator gets wrong where no shape of its input can prevent
// it.

#include "Repair.h"
#include "gpucc/SPIRV/Requirements.h"
#include "gpucc/SPIRV/Translator.h"
#include "gpucc/SPIRV/Views.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include <spirv/unified1/OpenCLDebugInfo100.h>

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
    Instruction Merge = std::move(*First);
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
void listInterfaces(Module &M) {
  ModuleIndex Index(M);
  for (Instruction &Entry : M.EntryPoints) {
    Entry.truncate(3);
    for (Id Used : Index.reachableFrom(Entry[1]))
      if (const Instruction &Variable = Index.definition(Used);
          Variable.opcode() == Op::OpVariable &&
          (M.SPIRVVersion >= version(1, 4) ||
           Variable.as<spv::StorageClass>(2) == spv::StorageClass::Input))
        Entry.add(SPV_OPERAND_TYPE_ID, Used);
  }
}

static Instructions::iterator findDebugSet(Module &M) {
  return find_if(M.ExtInstImports, [](const Instruction &I) {
    return I.string(1) == "OpenCL.DebugInfo.100";
  });
}

/// The translator fills a function's optional declaration with "none", which
/// that operand may not be. Line tables have no declarations.
static void repairDebugFunctions(Module &M) {
  constexpr size_t DeclarationOperand = 14;
  auto Set = findDebugSet(M);
  if (Set == M.ExtInstImports.end())
    return;
  for (Instruction &I : M.Globals)
    if (I.opcode() == Op::OpExtInst && I[2] == Set->result() &&
        I[3] == OpenCLDebugInfo100DebugFunction)
      I.truncate(DeclarationOperand);
}

/// The translator asks a multisampled image for its size at a level of detail,
/// which such an image does not have.
static void repairSizeQueries(Module &M) {
  if (none_of(M.Globals, [](const Instruction &I) {
        return I.opcode() == Op::OpTypeImage && I[5];
      }))
    return;
  ModuleIndex Index(M);
  M.forEachList([&](Instructions &List) {
    for (Instruction &I : List) {
      if (I.opcode() != Op::OpImageQuerySizeLod)
        continue;
      if (Type T = scalarTypeOf(Index, I[2]);
          T.Image && T.Image->IsMultisampled) {
        I.setOpcode(Op::OpImageQuerySize);
        I.truncate(3);
      }
    }
  });
}

void repairTranslation(Module &M) {
  repairTypes(M);
  repairConstants(M);
  repairSizeQueries(M);
  repairDebugFunctions(M);
  for_each(M.Functions, repairLoopMerges);
  // A note of the producer is not worth SPIR-V 1.1.
  erase_if(M.Debug, [](const Instruction &I) {
    return I.opcode() == Op::OpModuleProcessed;
  });
  // An interface in the form of 1.4 would count as a need for that version.
  if (M.SPIRVVersion >= version(1, 4)) {
    M.SPIRVVersion = version(1, 0);
    listInterfaces(M);
  }
  declareRequirements(M);
}

void keepOnlyLines(Module &M) {
  auto Import = findDebugSet(M);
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
      for (Id Use : I.uses())
        Used.insert(Use);
  });
  erase_if(M.Debug, [&](const Instruction &I) {
    return I.opcode() == Op::OpString && !Used.contains(I.result());
  });
}

} // namespace gpucc::spirv
