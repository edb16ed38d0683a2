// Rewrites a module so that its kernels take their declared pointers as 64-bit
// integers. Each such parameter gets a new id, and its old one goes to a
// conversion at the top of the kernel, so no use has to change.
//
// An entry point may only wrap a function of the same name. A driver then takes
// that function for the kernel, so it loses its name.

#include "Module.h"
#include "Program.h"
#include <algorithm>
#include <spirv/unified1/spirv.h>

namespace gpucc::hip::cl {

using words::emit;
using words::Instruction;

namespace {

class Rewriter {
public:
  explicit Rewriter(const Image &Code);
  words::Module run();

private:
  /// Declares it unless the module does. No type may be declared twice.
  uint32_t type(SpvOp Opcode, const std::vector<uint32_t> &Operands);
  void rewriteKernel(size_t &At, const std::vector<Kernel::Argument> &Declared);

  const Image &Code;
  /// readImage has checked their lengths.
  const std::vector<Instruction> All;
  uint32_t Bound;
  words::Module NewTypes, Functions;
  std::map<std::pair<uint32_t, std::vector<uint32_t>>, uint32_t> Types;
  std::set<uint32_t> Converted;
};

} // namespace

Rewriter::Rewriter(const Image &Code)
    : Code(Code), All(words::instructionsOf(Code.Words)
                          .value_or(std::vector<Instruction>())),
      Bound(Code.Words[words::BoundWord]) {}

uint32_t Rewriter::type(SpvOp Opcode, const std::vector<uint32_t> &Operands) {
  uint32_t &Id = Types[{Opcode, Operands}];
  if (!Id) {
    std::vector<uint32_t> WithId = {Id = Bound++};
    WithId.insert(WithId.end(), Operands.begin(), Operands.end());
    emit(NewTypes, Opcode, WithId);
  }
  return Id;
}

static bool comesBeforeCode(Instruction I) {
  uint32_t Opcode = I.opcode();
  return Opcode == SpvOpFunctionParameter || Opcode == SpvOpLabel ||
         Opcode == SpvOpVariable || Opcode == SpvOpLine ||
         Opcode == SpvOpNoLine;
}

/// Empty if it gives none.
static std::string_view nameGivenBy(Instruction I) {
  if (I.opcode() == SpvOpDecorate && I[2] == SpvDecorationLinkageAttributes)
    return I.stringAt(3);
  return I.opcode() == SpvOpName ? I.stringAt(2) : std::string_view();
}

/// Moves \p At from the kernel's OpFunction to the last of its variables.
void Rewriter::rewriteKernel(size_t &At,
                             const std::vector<Kernel::Argument> &Declared) {
  Instruction Start = All[At];
  std::vector<uint32_t> Signature = {Start[1]};
  words::Module Top, Conversions;
  while (At + 1 < All.size() && comesBeforeCode(All[At + 1])) {
    Instruction I = All[++At];
    size_t Index = Signature.size() - 1;
    if (I.opcode() != SpvOpFunctionParameter) {
      I.appendTo(Top);
    } else if (Index < Declared.size() && Declared[Index].IsPointer) {
      Signature.push_back(type(SpvOpTypeInt, {64, 0}));
      emit(Top, SpvOpFunctionParameter, {Signature.back(), Bound});
      emit(Conversions, SpvOpConvertUToPtr, {I[1], I[2], Bound++});
      Converted.insert(I[2]);
    } else {
      Signature.push_back(I[1]);
      I.appendTo(Top);
    }
  }
  emit(Functions, SpvOpFunction,
       {Start[1], Start[2], Start[3], type(SpvOpTypeFunction, Signature)});
  for (const words::Module *Part : {&Top, &Conversions})
    Functions.insert(Functions.end(), Part->begin(), Part->end());
}

words::Module Rewriter::run() {
  std::map<std::string_view, const FunctionInterface *> BySymbol;
  for (const FunctionInterface *K : Code.Interface.kernels())
    BySymbol[K->Symbol] = K;

  std::map<uint32_t, const FunctionInterface *> Kernels;
  bool HasInt64 = false;
  size_t Head = 0;
  for (; Head < All.size() && All[Head].opcode() != SpvOpFunction; ++Head) {
    Instruction I = All[Head];
    HasInt64 |= I.opcode() == SpvOpCapability && I[1] == SpvCapabilityInt64;
    if (I.opcode() == SpvOpEntryPoint)
      Kernels[I[2]] = BySymbol[I.stringAt(3)];
    if ((I.opcode() == SpvOpTypeInt || I.opcode() == SpvOpTypeFunction) &&
        I.size() > 2)
      Types[{I.opcode(), {I.Words + 2, I.Words + I.size()}}] = I[1];
  }
  std::set<uint32_t> Plain;
  for (size_t At = Head; At < All.size(); ++At) {
    if (All[At].opcode() == SpvOpFunction) {
      if (const FunctionInterface *K = Kernels[All[At][2]]) {
        rewriteKernel(At, argumentsOf(Code.Interface, *K));
        continue;
      }
      Plain.insert(All[At][2]);
    }
    All[At].appendTo(Functions);
  }

  words::Module Out(Code.Words.begin(),
                    Code.Words.begin() + words::HeaderWords);
  Out[words::BoundWord] = Bound;
  if (!HasInt64)
    emit(Out, SpvOpCapability, {SpvCapabilityInt64});
  for (size_t At = 0; At < Head; ++At) {
    Instruction I = All[At];
    // Some decorations are only for parameters.
    bool IsStale = I.opcode() == SpvOpDecorate && Converted.count(I[1]);
    if (!IsStale && !(BySymbol.count(nameGivenBy(I)) && Plain.count(I[1])))
      I.appendTo(Out);
  }
  for (const words::Module *Part : {&NewTypes, &Functions})
    Out.insert(Out.end(), Part->begin(), Part->end());
  return Out;
}

words::Module withIntegersForPointers(const Image &Code) {
  return Rewriter(Code).run();
}

} // namespace gpucc::hip::cl
