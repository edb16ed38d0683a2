// Mends the translator's faults with types, which it has to guess for pointers.

#include "Repair.h"
#include "gpucc/SPIRV/Views.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

using namespace llvm;

namespace gpucc::spirv {

/// The translator declares an opaque type twice if it meets it both as a value
/// and in the name of a built-in.
static void repairRepeatedTypes(Module &M) {
  std::map<std::pair<Op, std::vector<uint32_t>>, Id> First;
  DenseMap<Id, Id> Replacements;
  erase_if(M.Globals, [&](const Instruction &I) {
    if (I.opcode() < Op::OpTypeEvent || I.opcode() > Op::OpTypePipe)
      return false;
    auto [Entry, IsNew] =
        First.try_emplace({I.opcode(), I.words().drop_front()}, I.result());
    if (!IsNew)
      Replacements[I.result()] = Entry->second;
    return !IsNew;
  });
  if (Replacements.empty())
    return;
  M.forEachList([&](Instructions &List) {
    for (Instruction &I : List)
      for (size_t Index = 0; Index < I.size(); ++Index)
        if (Id Kept =
                I.operands()[Index].isUse() ? Replacements.lookup(I[Index]) : 0)
          I.set(Index, Kept);
  });
}

/// The type of the member that a composite instruction's indices lead to.
static Id memberType(const ModuleIndex &Index, const Instruction &I,
                     size_t Composite) {
  Id Member = Index.definition(I[Composite]).type();
  for (size_t Step = Composite + 1; Step < I.size(); ++Step) {
    Type T = typeAt(Index, Member);
    Member = I[Step] < T.Members.size() ? T.Members[I[Step]] : T.Element;
  }
  return Member;
}

/// The translator types a pointer by its uses, but the pointers in a struct
/// value as pointers to bytes, and leaves out the cast between the two.
static void repairMemberPointers(Module &M) {
  auto HoldsPointer = [&, Pointers =
                              DenseSet<Id>()](const Instruction &I) mutable {
    if (I.opcode() == Op::OpTypePointer)
      Pointers.insert(I.result());
    return I.opcode() == Op::OpTypeStruct &&
           any_of(I.words(), [&](Id T) { return Pointers.contains(T); });
  };
  if (none_of(M.Globals, HoldsPointer))
    return;
  const Module Original = M;
  ModuleIndex Index(Original);
  auto Cast = [](Id To, Id Result, Id Value) {
    return Instruction(Op::OpBitcast)
        .add(SPV_OPERAND_TYPE_TYPE_ID, To)
        .add(SPV_OPERAND_TYPE_RESULT_ID, Result)
        .add(SPV_OPERAND_TYPE_ID, Value);
  };
  M.forEachList([&](Instructions &List) {
    for (auto I = List.begin(); I != List.end(); ++I) {
      bool IsInsert = I->opcode() == Op::OpCompositeInsert;
      if (!IsInsert && I->opcode() != Op::OpCompositeExtract)
        continue;
      Id Member = memberType(Index, *I, IsInsert ? 3 : 2);
      Id Used = IsInsert ? Index.definition((*I)[2]).type() : I->type();
      if (Member == Used || typeAt(Index, Member).Opcode != Op::OpTypePointer)
        continue;
      Id Between = M.newId();
      if (IsInsert) {
        I = List.insert(I, Cast(Member, Between, (*I)[2])) + 1;
        I->set(2, Between);
      } else {
        I = List.insert(I + 1, Cast(Used, I->result(), Between));
        I[-1].set(0, Member);
        I[-1].set(1, Between);
      }
    }
  });
}

void repairTypes(Module &M) {
  repairRepeatedTypes(M);
  repairMemberPointers(M);
}

} // namespace gpucc::spirv
