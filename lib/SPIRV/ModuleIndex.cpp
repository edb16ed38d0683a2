#include "gpucc/SPIRV/ModuleIndex.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace gpucc::spirv {

ModuleIndex::ModuleIndex(const Module &M) : M(M) {
  M.forEach([&](const Instruction &I) {
    if (Id Result = I.result())
      Definitions[Result] = &I;
  });
  for (const Function &F : M.Functions)
    Functions[F.id()] = &F;
  for (const Instruction &I : M.Debug)
    if (I.opcode() == Op::OpName)
      Names[I[0]] = I.string(1);

  for (const Instruction &I : M.Annotations) {
    switch (I.opcode()) {
    case Op::OpDecorationGroup:
      break;
    case Op::OpGroupDecorate:
      for (size_t Target = 1; Target < I.size(); ++Target)
        Groups[I[Target]].push_back({I[0], std::nullopt});
      break;
    case Op::OpGroupMemberDecorate:
      for (size_t Target = 1; Target + 1 < I.size(); Target += 2)
        Groups[I[Target]].push_back({I[0], I[Target + 1]});
      break;
    case Op::OpMemberDecorate:
    case Op::OpMemberDecorateString:
      Decorations[I[0]].push_back({I.as<spv::Decoration>(2), I[1], &I, 3});
      break;
    default:
      Decorations[I[0]].push_back(
          {I.as<spv::Decoration>(1), std::nullopt, &I, 2});
      if (I.as<spv::Decoration>(1) == spv::Decoration::LinkageAttributes)
        Names.try_emplace(I[0], I.string(2));
    }
  }
}

SmallVector<Decoration> ModuleIndex::decorations(Id Target) const {
  SmallVector<Decoration> All(Decorations.lookup(Target));
  for (GroupUse Use : Groups.lookup(Target))
    for (Decoration D : Decorations.lookup(Use.Group)) {
      D.Member = Use.Member;
      All.push_back(D);
    }
  return All;
}

std::optional<Decoration> ModuleIndex::decoration(Id Target,
                                                  spv::Decoration Kind) const {
  for (const Decoration &D : decorations(Target))
    if (D.Kind == Kind && !D.Member)
      return D;
  return std::nullopt;
}

std::vector<LinkedSymbol> ModuleIndex::symbols() const {
  std::vector<LinkedSymbol> Symbols;
  auto Add = [&](Id Target, bool IsFunction) {
    auto D = decoration(Target, spv::Decoration::LinkageAttributes);
    if (D && !decoration(Target, spv::Decoration::BuiltIn))
      Symbols.push_back({D->Source->string(D->FirstArgument),
                         D->Source->as<spv::LinkageType>(D->FirstArgument + 1),
                         Target, IsFunction});
  };
  for (const Instruction &I : M.Globals)
    if (I.opcode() == Op::OpVariable)
      Add(I.result(), /*IsFunction=*/false);
  for (const Function &F : M.Functions)
    Add(F.id(), /*IsFunction=*/true);
  return Symbols;
}

std::vector<Id> ModuleIndex::reachableFrom(Id Root) const {
  // Functions follow all globals, so the position in the binary tells them
  // from local values, which need no visit of their own.
  auto IsGlobal = [&](const Instruction &I) {
    return !M.Globals.empty() && &I >= &M.Globals.front() &&
           &I <= &M.Globals.back();
  };
  SetVector<Id, std::vector<Id>> Reached;
  auto Follow = [&](const Instruction &I) {
    for (const Operand &O : I.operands())
      if (Id Used = I.words()[O.Offset];
          O.isUse() && (function(Used) || IsGlobal(definition(Used))))
        Reached.insert(Used);
  };
  Reached.insert(Root);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Function *F = function(Reached[Next]);
    if (!F) {
      Follow(definition(Reached[Next]));
      continue;
    }
    for_each(F->Header, Follow);
    for (const Block &B : F->Blocks)
      for_each(B.Body, Follow);
  }
  return Reached.takeVector();
}

std::vector<ModuleIndex::Use>
ModuleIndex::firstUses(ArrayRef<const Instruction *> Targets) const {
  DenseSet<const Instruction *> Wanted(Targets.begin(), Targets.end());
  DenseSet<Id> Dependent;
  // An execution mode or a decoration stands for what it is on.
  for (const Instructions *Section : {&M.ExecutionModes, &M.Annotations})
    for (const Instruction &I : *Section)
      if (Wanted.contains(&I))
        Dependent.insert(I[0]);
  auto Depends = [&](const Instruction &I) {
    bool Result =
        Wanted.contains(&I) || Dependent.contains(I.result()) ||
        any_of(I.operands(), [&](const Operand &O) {
          Id Used = I.words()[O.Offset];
          return O.isUse() && Dependent.contains(Used) && !function(Used);
        });
    if (Result && I.result())
      Dependent.insert(I.result());
    return Result;
  };
  for (const Instruction &I : M.Globals)
    Depends(I);

  auto PlaceOf = [&](const Instruction *Line) {
    return Line ? SourcePlace::at(definition((*Line)[0]).string(1), (*Line)[1],
                                  (*Line)[2])
                : SourcePlace();
  };
  std::vector<Use> Uses;
  DenseMap<Id, const Instruction *> FirstLines;
  DenseMap<Id, Id> Callees;
  for (const Function &F : M.Functions) {
    bool IsUsed = count_if(F.Header, Depends);
    const Instruction *First = nullptr, *Found = nullptr;
    for (const Block &B : F.Blocks) {
      const Instruction *Line = nullptr;
      for (const Instruction &I : B.Body) {
        if (I.opcode() == Op::OpLine || I.opcode() == Op::OpNoLine)
          Line = I.size() && I[1] && definition(I[0]).opcode() == Op::OpString
                     ? &I
                     : nullptr;
        First = First ? First : Line;
        if (I.opcode() == Op::OpFunctionCall)
          Callees[F.id()] = I[2];
        if (!Depends(I))
          continue;
        IsUsed = true;
        Found = Found ? Found : Line;
      }
    }
    // An unused argument has no line, and the function's first is the nearest.
    if (IsUsed)
      Uses.push_back({F.id(), PlaceOf(Found ? Found : First)});
    FirstLines[F.id()] = First;
  }
  // An execution mode is on the translator's wrapper, which only calls the
  // kernel.
  if (none_of(Uses, [](const Use &U) { return bool(U.Place); }))
    for (Use &U : Uses)
      U.Place = PlaceOf(FirstLines.lookup(Callees.lookup(U.Function)));
  return Uses;
}

} // namespace gpucc::spirv
