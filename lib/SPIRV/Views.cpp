#include "gpucc/SPIRV/Views.h"
#include "gpucc/SPIRV/Grammar.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;

namespace gpucc::spirv {

/// Names are for people, and types may nest without end or share their parts.
constexpr unsigned MaxDepth = 4, MaxParts = 16;

Type typeAt(const ModuleIndex &Index, Id TypeId) {
  Type T;
  if (!TypeId)
    return T;
  const Instruction &I = Index.definition(TypeId);
  T.Opcode = I.opcode();
  switch (I.opcode()) {
  case Op::OpTypeInt:
    T.IsSigned = I[2];
    [[fallthrough]];
  case Op::OpTypeFloat:
    T.Width = I[1];
    break;
  case Op::OpTypeVector:
  case Op::OpTypeMatrix:
    T.Element = I[1];
    T.Count = I[2];
    break;
  case Op::OpTypeArray:
    if (const Instruction &Length = Index.definition(I[2]);
        Length.opcode() == Op::OpConstant)
      T.Count = Length.number(2);
    [[fallthrough]];
  case Op::OpTypeRuntimeArray:
  case Op::OpTypeSampledImage:
    T.Element = I[1];
    break;
  case Op::OpTypeStruct:
    T.Members = I.uses(1);
    break;
  case Op::OpTypeFunction:
    T.Element = I[1];
    T.Members = I.uses(2);
    break;
  case Op::OpTypePointer:
    T.Storage = I.as<spv::StorageClass>(1);
    T.Element = I[2];
    break;
  case Op::OpTypeImage:
    T.Element = I[1];
    T.Image = {I.as<spv::Dim>(2),
               I[3] == 1,
               I[4] == 1,
               I[5] == 1,
               I[6] == 2,
               I.as<spv::ImageFormat>(7),
               I.size() > 8 ? std::optional(I.as<spv::AccessQualifier>(8))
                            : std::nullopt};
    break;
  case Op::OpTypeCooperativeMatrixKHR:
  case Op::OpTypeCooperativeMatrixNV:
    T.Element = I[1];
    T.Cooperative = {I[2], I[3], I[4]};
    break;
  default:
    if (!StringRef(spvOpcodeString(static_cast<uint32_t>(I.opcode())))
             .starts_with("Type"))
      T.Opcode = Op::OpNop;
  }
  return T;
}

Type scalarTypeOf(const ModuleIndex &Index, Id Value) {
  Type T = typeAt(Index, Index.definition(Value).type());
  return T.Opcode == Op::OpTypeVector ? typeAt(Index, T.Element) : T;
}

static std::string listOf(ArrayRef<Id> Parts,
                          function_ref<std::string(Id)> Describe) {
  std::string Text;
  for (Id Part : Parts.take_front(MaxParts))
    Text += (Text.empty() ? "" : ", ") + Describe(Part);
  return Parts.size() > MaxParts ? Text + ", ..." : Text;
}

static std::string typeName(const ModuleIndex &Index, Id TypeId,
                            unsigned Depth) {
  if (Depth > MaxDepth)
    return "...";
  Type T = typeAt(Index, TypeId);
  auto Inner = [&](Id Part) { return typeName(Index, Part, Depth + 1); };
  auto Enumerant = [](spv_operand_type_t Kind, auto Value) {
    return operandRules(Kind).nameOf(static_cast<uint32_t>(Value));
  };
  if (T.Image)
    return "image<" + Enumerant(SPV_OPERAND_TYPE_DIMENSIONALITY, T.Image->Dim) +
           (T.Image->IsArrayed ? ", array" : "") +
           (T.Image->IsDepth ? ", depth" : "") +
           (T.Image->IsMultisampled ? ", multisampled" : "") +
           (T.Image->Access
                ? ", " + Enumerant(SPV_OPERAND_TYPE_ACCESS_QUALIFIER,
                                   *T.Image->Access)
                : "") +
           ">";
  if (T.Cooperative)
    return "cooperative_matrix<" + Inner(T.Element) + ", " +
           constantText(Index, T.Cooperative->Rows) + ", " +
           constantText(Index, T.Cooperative->Columns) + ">";
  switch (T.Opcode) {
  case Op::OpTypeInt:
    return "i" + std::to_string(T.Width);
  case Op::OpTypeFloat:
    return "f" + std::to_string(T.Width);
  case Op::OpTypeVector:
  case Op::OpTypeMatrix:
    return (T.Opcode == Op::OpTypeVector ? "vector<" : "matrix<") +
           Inner(T.Element) + ", " + std::to_string(T.Count) + ">";
  case Op::OpTypeArray:
  case Op::OpTypeRuntimeArray:
    return Inner(T.Element) + "[" + (T.Count ? std::to_string(T.Count) : "") +
           "]";
  case Op::OpTypePointer:
    return "pointer<" + Enumerant(SPV_OPERAND_TYPE_STORAGE_CLASS, T.Storage) +
           ", " + Inner(T.Element) + ">";
  case Op::OpTypeSampledImage:
    return "sampled " + Inner(T.Element);
  case Op::OpTypeStruct:
    return Index.name(TypeId).empty() ? "{" + listOf(T.Members, Inner) + "}"
                                      : Index.name(TypeId).str();
  case Op::OpTypeFunction:
    return Inner(T.Element) + "(" + listOf(T.Members, Inner) + ")";
  default:
    return StringRef(spvOpcodeString(static_cast<uint32_t>(T.Opcode)))
        .substr(4)
        .lower();
  }
}

std::string typeName(const ModuleIndex &Index, Id TypeId) {
  return typeName(Index, TypeId, 0);
}

std::optional<Constant> constantAt(const ModuleIndex &Index, Id Value) {
  const Instruction &I = Index.definition(Value);
  Constant C = {I.type(), I.opcode() >= Op::OpSpecConstantTrue &&
                              I.opcode() <= Op::OpSpecConstantOp};
  switch (I.opcode()) {
  case Op::OpConstantTrue:
  case Op::OpSpecConstantTrue:
    C.Bits = 1;
    break;
  case Op::OpConstantFalse:
  case Op::OpSpecConstantFalse:
  case Op::OpConstantNull:
    C.Bits = 0;
    break;
  case Op::OpConstant:
  case Op::OpSpecConstant:
    C.Bits = I.number(2);
    break;
  case Op::OpSpecConstantOp:
    C.Operation = I.as<Op>(2);
    [[fallthrough]];
  case Op::OpConstantComposite:
  case Op::OpSpecConstantComposite:
    C.Parts = I.uses(2);
    break;
  default:
    return std::nullopt;
  }
  if (auto SpecId = C.IsSpecialization
                        ? Index.decoration(Value, spv::Decoration::SpecId)
                        : std::nullopt)
    C.SpecId = (*SpecId->Source)[SpecId->FirstArgument];
  return C;
}

static std::string constantText(const ModuleIndex &Index, Id Value,
                                unsigned Depth) {
  std::optional<Constant> C = constantAt(Index, Value);
  if (!C || Depth > MaxDepth)
    return "%" + std::to_string(Value);
  if (!C->Bits) {
    std::string Parts = listOf(C->Parts, [&](Id Part) {
      return constantText(Index, Part, Depth + 1);
    });
    return C->Operation
               ? spvOpcodeString(static_cast<uint32_t>(*C->Operation)) +
                     ("(" + Parts + ")")
               : "{" + Parts + "}";
  }
  Type T = typeAt(Index, C->TypeId);
  if (T.Opcode == Op::OpTypeBool)
    return *C->Bits ? "true" : "false";
  if (T.Opcode == Op::OpTypeFloat && is_contained({16U, 32U, 64U}, T.Width)) {
    SmallString<32> Text;
    APFloat(T.Width == 16   ? APFloat::IEEEhalf()
            : T.Width == 32 ? APFloat::IEEEsingle()
                            : APFloat::IEEEdouble(),
            APInt(64, *C->Bits).trunc(T.Width))
        .toString(Text);
    return Text.str().str();
  }
  if (T.IsSigned && T.Width && T.Width <= 64)
    return std::to_string(SignExtend64(*C->Bits, T.Width));
  return std::to_string(*C->Bits);
}

std::string constantText(const ModuleIndex &Index, Id Value) {
  return constantText(Index, Value, 0);
}

static SmallVector<uint64_t, 3> sizeFrom(const ModuleIndex &Index,
                                         ArrayRef<Id> Lengths) {
  SmallVector<uint64_t, 3> Size;
  for (Id Length : Lengths) {
    std::optional<Constant> C = constantAt(Index, Length);
    Size.push_back(C ? C->Bits.value_or(0) : 0);
  }
  return Size;
}

bool isAtomic(Op Opcode) {
  return (Opcode >= Op::OpAtomicLoad && Opcode <= Op::OpAtomicXor) ||
         Opcode == Op::OpAtomicFAddEXT || Opcode == Op::OpAtomicFMinEXT ||
         Opcode == Op::OpAtomicFMaxEXT;
}

bool isSubGroupOperation(Op Opcode) {
  return (Opcode >= Op::OpGroupNonUniformElect &&
          Opcode <= Op::OpGroupNonUniformQuadSwap) ||
         Opcode == Op::OpGroupNonUniformRotateKHR;
}

std::vector<EntryPoint> entryPoints(const ModuleIndex &Index) {
  const Module &M = Index.module();
  DenseMap<Id, SmallVector<const Instruction *>> Modes;
  for (const Instruction &Mode : M.ExecutionModes)
    Modes[Mode[0]].push_back(&Mode);
  // In a shader, a constant with this decoration overrides every mode.
  SmallVector<uint64_t, 3> Override;
  for (const Instruction &I : M.Annotations)
    if (I.opcode() == Op::OpDecorate &&
        I.as<spv::Decoration>(1) == spv::Decoration::BuiltIn &&
        I.as<spv::BuiltIn>(2) == spv::BuiltIn::WorkgroupSize)
      if (std::optional<Constant> C = constantAt(Index, I[0]))
        Override = sizeFrom(Index, C->Parts);

  std::vector<EntryPoint> Entries;
  for (const Instruction &I : M.EntryPoints) {
    EntryPoint E = {I.string(2), I.as<spv::ExecutionModel>(0), I[1], I.uses(3),
                    Modes.lookup(I[1])};
    for (const Instruction *Mode : E.Modes)
      if (Mode->as<spv::ExecutionMode>(1) == spv::ExecutionMode::LocalSize)
        E.WorkGroupSize = {(*Mode)[2], (*Mode)[3], (*Mode)[4]};
      else if (Mode->as<spv::ExecutionMode>(1) ==
               spv::ExecutionMode::LocalSizeId)
        E.WorkGroupSize = sizeFrom(Index, Mode->uses(2));
    if (!Override.empty())
      E.WorkGroupSize = Override;
    Entries.push_back(std::move(E));
  }
  return Entries;
}

} // namespace gpucc::spirv
