// What each instruction and each enumerant asks of a module. The tables are
// generated from the SPIRV-Headers grammar.

#ifndef GPUCC_SPIRV_GRAMMAR_H
#define GPUCC_SPIRV_GRAMMAR_H

#include "gpucc/SPIRV/Module.h"

namespace gpucc::spirv {

using spv::Capability;

struct Rule {
  static constexpr Version Never = 0xffffffff;

  llvm::StringLiteral Name;
  uint32_t Value = 0;
  /// Any one of these will do. In a capability's own rule, those that it
  /// implies.
  llvm::ArrayRef<Capability> Capabilities;
  /// Any one of these stands in for the version.
  llvm::ArrayRef<llvm::StringLiteral> Extensions;
  Version Since = version(1, 0);
  Version Until = Never;
  /// For an instruction, not counting its result.
  unsigned MinOperands = 0, MaxOperands = 0;

  bool asksNothing() const {
    return Capabilities.empty() && Since == version(1, 0) && Until == Never;
  }
};

/// The rules of one kind of operand, in the order of their values.
struct RuleTable {
  llvm::StringLiteral Kind = "";
  llvm::ArrayRef<Rule> Rules;
  /// Each bit of the operand has its own rule.
  bool IsMask = false;

  const Rule *find(uint32_t Value) const;
  const Rule *find(llvm::StringRef Name) const;
  /// The number, for a value that has no name.
  std::string nameOf(uint32_t Value) const;
};

RuleTable opcodeRules();
/// Empty for an operand that is not an enumerant. Those of a scope or memory
/// semantics apply to the value of the constant that the operand names.
RuleTable operandRules(spv_operand_type_t Kind);
/// Empty for an unknown set.
RuleTable extendedRules(llvm::StringRef Set);

const Rule &ruleOf(Capability C);
inline llvm::StringRef nameOf(Capability C) { return ruleOf(C).Name; }

} // namespace gpucc::spirv

#endif
