#include "gpucc/Support/Diagnostics.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instruction.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gpucc {

SourcePlace SourcePlace::at(StringRef Path, unsigned Line, unsigned Column) {
  if (SmallString<128> Current; !sys::fs::current_path(Current))
    Path.consume_front((Current + "/").str());
  return {Path.str(), Line, Column};
}

static SourcePlace placeIn(const DIScope &Scope, unsigned Line,
                           unsigned Column) {
  SmallString<128> Path;
  if (sys::path::is_relative(Scope.getFilename()))
    Path = Scope.getDirectory();
  sys::path::append(Path, Scope.getFilename());
  return SourcePlace::at(Path, Line, Column);
}

static SourcePlace ownPlace(const Instruction &I) {
  // Library code has no lines of its own, and merged instructions have line 0.
  for (const DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
    if (At->getLine())
      return placeIn(*At->getScope(), At->getLine(), At->getColumn());
  return {};
}

SourcePlace SourcePlace::of(const Value &V) {
  const auto *I = dyn_cast<Instruction>(&V);
  if (SourcePlace Place = I ? ownPlace(*I) : SourcePlace())
    return Place;
  if (const auto *F = dyn_cast<Function>(&V); F && F->getSubprogram())
    return placeIn(*F->getSubprogram(), F->getSubprogram()->getLine(), 0);

  for (const User *U : V.users()) {
    SourcePlace Place;
    if (const auto *Use = dyn_cast<Instruction>(U))
      Place = ownPlace(*Use);
    else if (!isa<GlobalValue>(U))
      Place = of(*U);
    if (Place)
      return Place;
  }
  return I && I->getFunction()->getSubprogram() ? of(*I->getFunction())
                                                : SourcePlace();
}

void DiagnosticList::report(Severity Level, SourcePlace Place,
                            const Twine &Message) {
  // Inlining and unrolling copy a faulty instruction many times.
  std::string Text = Message.str();
  if (Level != Severity::Note)
    LastWasRepeat = any_of(Items, [&](const Diagnostic &D) {
      return D.Place.Line == Place.Line && D.Place.Column == Place.Column &&
             D.Place.File == Place.File && D.Message == Text;
    });
  if (LastWasRepeat)
    return;
  bool NeedsPlace = !Place;
  Items.push_back({Level, std::move(Place), std::move(Text), NeedsPlace});
}

void DiagnosticList::error(const Value &At, const Twine &Message) {
  SourcePlace Place = SourcePlace::of(At);
  const auto *I = dyn_cast<Instruction>(&At);
  // Binary inputs never get a line, so the function is the best there is.
  if (!Place && I)
    report(Severity::Error, {},
           "in " + quotedName(I->getFunction()->getName()) + ": " + Message);
  else
    report(Severity::Error, std::move(Place), Message);
}

void DiagnosticList::error(const Twine &Message) {
  LastWasRepeat = false;
  Items.push_back({Severity::Error, {}, Message.str()});
}

void DiagnosticList::error(Error E) { error(toString(std::move(E))); }

void DiagnosticList::note(const Twine &Message) {
  report(Severity::Note, {}, Message);
}

bool DiagnosticList::hasErrors() const {
  return any_of(Items,
                [](const Diagnostic &D) { return D.Level == Severity::Error; });
}

bool DiagnosticList::needsPlaces() const {
  return any_of(Items, [](const Diagnostic &D) {
    return D.Level == Severity::Error && D.NeedsPlace;
  });
}

std::string quotedName(StringRef Symbol) {
  // The demangler also takes bare type codes, and would turn `f` into `float`.
  return "'" + (Symbol.starts_with("_Z") ? demangle(Symbol) : Symbol.str()) +
         "'";
}

} // namespace gpucc
