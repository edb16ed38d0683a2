// Checks the calls that cross into AMDGPU objects without IR, which lld links
// by their symbols alone.
//
// Whatever gpucc or its plugin had a hand in holds an interface, which says how
// each function is passed. Any other object follows Clang's convention.

#include "CheckObjects.h"
#include "gpucc/AMDGPU/CodeObject.h"
#include "gpucc/Support/Expected.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The IR of all the other inputs, or one object.
struct Party {
  /// Empty for the IR.
  StringRef Name;
  std::optional<KernelInterface> Interface;
  StringSet<> Symbols;
};

} // namespace

static bool isShared(const FunctionInterface &F) {
  return F.IsExternal && !F.IsKernel;
}

static bool isPassedAlike(const FunctionInterface &A,
                          const FunctionInterface &B) {
  auto IsSame = [](const Parameter &X, const Parameter &Y) {
    return X.Passing == Y.Passing && X.Carrier == Y.Carrier;
  };
  return IsSame(A.Result, B.Result) &&
         std::equal(A.Arguments.begin(), A.Arguments.end(), B.Arguments.begin(),
                    B.Arguments.end(), IsSame);
}

static std::string flagFor(const FunctionInterface &F) {
  return "--abi=" + std::string(nameOf(F.Mode));
}

/// Why \p Other cannot share \p F; empty if it can.
static std::string conflictWith(const Party &Other,
                                const FunctionInterface &F) {
  if (!Other.Symbols.contains(F.Symbol))
    return "";
  const FunctionInterface *Theirs = nullptr;
  if (Other.Interface)
    for (const FunctionInterface &G : Other.Interface->Functions)
      if (isShared(G) && G.Symbol == F.Symbol)
        Theirs = &G;

  if (!Theirs)
    return !F.DiffersFromClang
               ? ""
               : flagFor(F) + " passes the arguments of '" + F.Name +
                     "' differently from Clang, and the other side does not "
                     "say how it passes them; compile both sides with gpucc "
                     "or its plugin, in one mode";
  if (isPassedAlike(F, *Theirs))
    return "";
  if (F.Mode == Theirs->Mode)
    return "'" + F.Name + "' does not match its signature in another file";
  return "'" + F.Name + "' is compiled with conflicting ABI modes, " +
         flagFor(F) + " and " + flagFor(*Theirs);
}

static void checkPair(Attempt &A, const Module &M, const Party &One,
                      const Party &Other) {
  if (!One.Interface)
    return;
  for (const FunctionInterface &F : One.Interface->Functions) {
    std::string Conflict = isShared(F) && One.Symbols.contains(F.Symbol)
                               ? conflictWith(Other, F)
                               : "";
    if (Conflict.empty())
      continue;
    if (One.Name.empty())
      A.Diags.error(*M.getNamedValue(F.Symbol),
                    "cannot link '" + Other.Name + "': " + Conflict);
    else
      A.Diags.error(
          "cannot link '" + One.Name + "'" +
          (Other.Name.empty() ? "" : " to '" + Other.Name.str() + "'") + ": " +
          Conflict);
  }
}

StringSet<> checkObjects(Attempt &A, const Unit &Program) {
  StringSet<> Defined;
  if (Program.Objects.empty())
    return Defined;
  std::vector<Party> Parties = {{"", Program.Interface}};
  for (const GlobalValue &Symbol : Program.Module->global_values())
    if (!Symbol.hasLocalLinkage())
      Parties[0].Symbols.insert(Symbol.getName());

  for (MemoryBufferRef Buffer : Program.Objects) {
    amdgpu::CodeObject Object = cantFail(amdgpu::readCodeObject(Buffer));
    Defined.insert(Object.Defined.begin(), Object.Defined.end());
    Party New = {Buffer.getBufferIdentifier()};
    New.Symbols.insert(Object.Defined.begin(), Object.Defined.end());
    New.Symbols.insert(Object.Undefined.begin(), Object.Undefined.end());
    if (Error E = joinInterfaces(Object.Interfaces).moveInto(New.Interface))
      A.Diags.error(inFile(New.Name, std::move(E)));

    for (const Party &Earlier : Parties) {
      checkPair(A, *Program.Module, Earlier, New);
      if (!A.failed())
        checkPair(A, *Program.Module, New, Earlier);
    }
    Parties.push_back(std::move(New));
  }
  return Defined;
}

} // namespace gpucc
