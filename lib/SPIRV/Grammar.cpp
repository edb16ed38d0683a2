#include "gpucc/SPIRV/Grammar.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gpucc::spirv {
namespace {
#include "Grammar.inc"
} // namespace

const Rule *RuleTable::find(uint32_t Value) const {
  const Rule *Found =
      partition_point(Rules, [&](const Rule &R) { return R.Value < Value; });
  return Found != Rules.end() && Found->Value == Value ? Found : nullptr;
}

const Rule *RuleTable::find(StringRef Name) const {
  const Rule *Found =
      find_if(Rules, [&](const Rule &R) { return R.Name == Name; });
  return Found != Rules.end() ? Found : nullptr;
}

std::string RuleTable::nameOf(uint32_t Value) const {
  const Rule *Found = find(Value);
  return Found ? Found->Name.str() : std::to_string(Value);
}

RuleTable opcodeRules() { return {"", OpcodeRules}; }

RuleTable operandRules(spv_operand_type_t Kind) {
#define VALUE(Type, Name)                                                      \
  case SPV_OPERAND_TYPE_##Type:                                                \
    return {#Name, Name##Rules, false};
#define MASK(Type, Name)                                                       \
  case SPV_OPERAND_TYPE_##Type:                                                \
    return {#Name, Name##Rules, true};
  // clang-format off
  switch (Kind) {
  VALUE(ACCESS_QUALIFIER, AccessQualifier)
  VALUE(ADDRESSING_MODEL, AddressingModel)
  VALUE(BUILT_IN, BuiltIn)
  VALUE(CAPABILITY, Capability)
  VALUE(DECORATION, Decoration)
  VALUE(DIMENSIONALITY, Dim)
  VALUE(EXECUTION_MODE, ExecutionMode)
  VALUE(EXECUTION_MODEL, ExecutionModel)
  VALUE(FP_ROUNDING_MODE, FPRoundingMode)
  VALUE(FUNCTION_PARAMETER_ATTRIBUTE, FunctionParameterAttribute)
  VALUE(GROUP_OPERATION, GroupOperation)
  VALUE(LINKAGE_TYPE, LinkageType)
  VALUE(MEMORY_MODEL, MemoryModel)
  VALUE(PACKED_VECTOR_FORMAT, PackedVectorFormat)
  VALUE(SAMPLER_ADDRESSING_MODE, SamplerAddressingMode)
  VALUE(SAMPLER_FILTER_MODE, SamplerFilterMode)
  VALUE(SAMPLER_IMAGE_FORMAT, ImageFormat)
  VALUE(SCOPE_ID, Scope)
  VALUE(STORAGE_CLASS, StorageClass)
  MASK(FP_FAST_MATH_MODE, FPFastMathMode)
  MASK(FUNCTION_CONTROL, FunctionControl)
  MASK(IMAGE, ImageOperands)
  MASK(LOOP_CONTROL, LoopControl)
  MASK(MEMORY_ACCESS, MemoryAccess)
  MASK(MEMORY_SEMANTICS_ID, MemorySemantics)
  default:
    return {};
  }
  // clang-format on
}

RuleTable extendedRules(StringRef Set) {
  if (Set == "OpenCL.std")
    return {"OpenCL.std", OpenCLStdRules};
  if (Set == "GLSL.std.450")
    return {"GLSL.std.450", GLSLStdRules};
  return {};
}

const Rule &ruleOf(Capability C) {
  static constexpr Rule Unknown = {"(unknown)"};
  const Rule *Found =
      operandRules(SPV_OPERAND_TYPE_CAPABILITY).find(static_cast<uint32_t>(C));
  return Found ? *Found : Unknown;
}

} // namespace gpucc::spirv
