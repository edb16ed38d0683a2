#include "Builder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using spv::Decoration;

namespace gpucc::vulkan {

spirv::Instruction &Builder::append(spirv::Instructions &To, Op Opcode, Id Type,
                                    Id Result, Words Operands) {
  spirv::Instruction &New = To.emplace_back(Opcode);
  if (Type)
    New.add(SPV_OPERAND_TYPE_TYPE_ID, Type);
  if (Result)
    New.add(SPV_OPERAND_TYPE_RESULT_ID, Result);
  for (Word W : Operands)
    New.add(W.Kind, W.Value);
  return New;
}

void Builder::name(Id Target, StringRef Name) {
  constexpr size_t MaxLength = 1024;
  if (!Name.empty())
    append(M.Debug, Op::OpName, 0, 0, Word(Target))
        .add(Name.take_front(MaxLength));
}

void Builder::decorate(Id Target, Words Decoration) {
  spirv::Instruction &New =
      append(M.Annotations, Op::OpDecorate, 0, 0, Word(Target));
  for (Word W : Decoration)
    New.add(W.Kind, W.Value);
}

void Builder::require(Capability C) {
  if (none_of(M.Capabilities, [&](auto &I) { return I[0] == uint32_t(C); }))
    append(M.Capabilities, Op::OpCapability, 0, 0,
           Word(SPV_OPERAND_TYPE_CAPABILITY, C));
}

void Builder::requireExtension(StringRef Name) {
  if (none_of(M.Extensions, [&](auto &I) { return I.string(0) == Name; }))
    M.Extensions.emplace_back(Op::OpExtension).add(Name);
}

Id Builder::import(StringRef Set) {
  Id &Known = Imports[Set];
  if (!Known)
    append(M.ExtInstImports, Op::OpExtInstImport, 0, Known = M.newId(), {})
        .add(Set);
  return Known;
}

Id Builder::string(StringRef Text) {
  Id &Known = Strings[Text];
  if (!Known)
    append(M.Debug, Op::OpString, 0, Known = M.newId(), {}).add(Text);
  return Known;
}

Id Builder::unique(Op Opcode, Id Type, Words Operands) {
  std::vector<uint32_t> Key = {uint32_t(Opcode), Type};
  for (Word W : Operands)
    Key.push_back(W.Value);
  Id &Known = Uniques[std::move(Key)];
  if (!Known)
    append(M.Globals, Opcode, Type, Known = M.newId(), Operands);
  return Known;
}

unsigned Builder::widthOf(Type *Scalar) const {
  unsigned Bits = S.IR.getDataLayout().getTypeSizeInBits(Scalar);
  return Scalar->isIntegerTy() && Bits < 32 && !S.hasArithmetic(Scalar) ? 32
                                                                        : Bits;
}

Id Builder::type(Type *T) {
  if (Id Known = Types.lookup(T))
    return Known;
  Id New = 0;
  if (T->isVoidTy()) {
    New = unique(Op::OpTypeVoid, 0, {});
  } else if (auto *Vector = dyn_cast<FixedVectorType>(T)) {
    New = unique(
        Op::OpTypeVector, 0,
        {type(Vector->getElementType()), literal(Vector->getNumElements())});
  } else if (T->isStructTy()) {
    SmallVector<Word> Members;
    for (Type *Member : T->subtypes())
      Members.push_back(type(Member));
    New = unique(Op::OpTypeStruct, 0, Members);
  } else if (T->isIntegerTy(1)) {
    New = unique(Op::OpTypeBool, 0, {});
  } else if (T->isFloatingPointTy()) {
    if (T->isHalfTy())
      require(Capability::Float16);
    New = unique(Op::OpTypeFloat, 0, literal(widthOf(T)));
  } else {
    if (widthOf(T) < 32)
      require(widthOf(T) == 8 ? Capability::Int8 : Capability::Int16);
    New = unique(Op::OpTypeInt, 0, {literal(widthOf(T)), literal(0)});
  }
  return Types[T] = New;
}

Id Builder::texelType(Texel Channels) {
  return Channels == Texel::Float
             ? type(Type::getFloatTy(S.IR.getContext()))
             : unique(Op::OpTypeInt, 0,
                      {literal(32), literal(Channels == Texel::Signed)});
}

Id Builder::handleType(const Variable &V) {
  if (!V.Image)
    return unique(Op::OpTypeSampler, 0, {});
  return unique(
      Op::OpTypeImage, 0,
      {texelType(V.Image->Channels),
       {SPV_OPERAND_TYPE_DIMENSIONALITY, V.Image->Dim},
       /*Depth=*/literal(0),
       literal(V.Image->IsArrayed),
       /*Multisampled=*/literal(0),
       /*Sampled=*/literal(V.Image->IsStorage ? 2 : 1),
       {SPV_OPERAND_TYPE_SAMPLER_IMAGE_FORMAT, spv::ImageFormat::Unknown}});
}

Id Builder::constant(Type *Scalar, uint64_t Bits) {
  if (Scalar->isIntegerTy(1))
    return unique(Bits ? Op::OpConstantTrue : Op::OpConstantFalse, type(Scalar),
                  {});
  Word Halves[] = {literal(Lo_32(Bits)), literal(Hi_32(Bits))};
  return unique(Op::OpConstant, type(Scalar),
                Words(Halves, widthOf(Scalar) == 64 ? 2 : 1));
}

Id Builder::specializationConstant(uint32_t SpecId) {
  Id &Known = Specialized[SpecId];
  if (!Known) {
    const Shader::ConstantInfo &Info = S.Constants[SpecId];
    Id Type = wordType();
    append(M.Globals, Op::OpSpecConstant, Type, Known = M.newId(),
           literal(Info.Default));
    decorate(Known, {Decoration::SpecId, literal(SpecId)});
    name(Known, Info.Name);
  }
  return Known;
}

Id Builder::workGroupSize() {
  return unique(
      Op::OpSpecConstantComposite,
      type(FixedVectorType::get(Type::getInt32Ty(S.IR.getContext()), 3)),
      {specializationConstant(0), specializationConstant(1),
       specializationConstant(2)});
}

Id Builder::valueOfConstant(uint32_t SpecId) {
  if (SpecId > 2 || S.HIP ||
      any_of(S.Kernels, std::mem_fn(&Kernel::HasFixedSize)))
    return specializationConstant(SpecId);
  // GLSL has no name for a constant that is a lane of the built-in.
  return unique(
      Op::OpSpecConstantOp, wordType(),
      {{SPV_OPERAND_TYPE_SPEC_CONSTANT_OP_NUMBER, Op::OpCompositeExtract},
       workGroupSize(),
       literal(SpecId)});
}

Id Builder::specialized(Op Opcode, Id X, Id Y) {
  return unique(Op::OpSpecConstantOp, wordType(),
                {{SPV_OPERAND_TYPE_SPEC_CONSTANT_OP_NUMBER, Opcode}, X, Y});
}

Id Builder::lengthOf(const Variable &V) {
  if (V.SizedBy.empty())
    return word(V.Length);
  Id Count = valueOfConstant(V.SizedBy[0]);
  for (uint32_t Factor : drop_begin(V.SizedBy))
    Count = specialized(Op::OpIMul, Count, valueOfConstant(Factor));
  uint64_t Size = V.Element->getPrimitiveSizeInBits() / 8;
  if (V.BytesPerUnit % Size == 0)
    return V.BytesPerUnit == Size
               ? Count
               : specialized(Op::OpIMul, Count, word(V.BytesPerUnit / Size));
  Id Bytes = specialized(Op::OpIMul, Count, word(V.BytesPerUnit));
  return specialized(Op::OpUDiv, specialized(Op::OpIAdd, Bytes, word(Size - 1)),
                     word(Size));
}

Id Builder::specializedIndex(const Variable &V, Id Index) {
  return specialized(Op::OpIAdd, Index,
                     specialized(Op::OpIMul, lengthOf(V), word(0)));
}

Id Builder::blockType(const Variable &V) {
  // Physical memory has no variable, so its block takes the decorations.
  ArrayRef<Decoration> OfMember;
  if (isPhysical(V))
    OfMember = V.Decorations;
  uint64_t Length = isSingle(V) ? UINT32_MAX + OfMember.size() : V.Length;
  if (Id Known = Blocks.lookup({V.Element, Length}))
    return Known;
  unsigned Bits = V.Element->getPrimitiveSizeInBits();
  if (Bits < 32)
    require(Bits == 8 ? Capability::StorageBuffer8BitAccess
                      : Capability::StorageBuffer16BitAccess);
  if (Bits == 8)
    requireExtension("SPV_KHR_8bit_storage");
  // A storage buffer raises the version to one that has this.
  if (Bits == 16 && isPhysical(V))
    requireExtension("SPV_KHR_16bit_storage");

  Id Member = type(V.Element);
  if (!isSingle(V)) {
    SmallVector<Word, 2> Operands = {Member};
    if (V.Length)
      Operands.push_back(word(V.Length));
    append(M.Globals, V.Length ? Op::OpTypeArray : Op::OpTypeRuntimeArray, 0,
           Member = M.newId(), Operands);
    decorate(Member, {Decoration::ArrayStride, literal(Bits / 8)});
  }
  Id Block = M.newId();
  append(M.Globals, Op::OpTypeStruct, 0, Block, Word(Member));
  decorate(Block, Word(Decoration::Block));
  append(M.Annotations, Op::OpMemberDecorate, 0, 0,
         {Block, literal(0), Decoration::Offset, literal(0)});
  for (Decoration D : OfMember)
    append(M.Annotations, Op::OpMemberDecorate, 0, 0, {Block, literal(0), D});
  return Blocks[{V.Element, Length}] = Block;
}

Id Builder::initializerOf(const Variable &V, Id Type) {
  size_t Size = V.Element->getScalarSizeInBits() / 8;
  SmallVector<Word> Elements;
  for (size_t I = 0; I < V.Length; ++I) {
    uint64_t Bits = 0;
    V.Contents.copy(reinterpret_cast<char *>(&Bits), Size, I * Size);
    Elements.push_back(constant(V.Element, Bits));
  }
  return unique(Op::OpConstantComposite, Type, Elements);
}

Id Builder::variable(const Variable &V, spirv::Instructions &Locals) {
  if (Id Known = Variables.lookup(&V))
    return Known;
  Id Type = !V.Element  ? handleType(V)
            : V.BuiltIn ? type(V.Element)
            : isBlock(V)
                ? blockType(V)
                : unique(Op::OpTypeArray, 0, {type(V.Element), lengthOf(V)});
  SmallVector<Word, 2> Operands = {V.Storage};
  if (!V.Contents.empty())
    Operands.push_back(initializerOf(V, Type));
  Id Pointer = pointerTo(V.Storage, Type), New = M.newId();
  append(V.Storage == StorageClass::Function ? Locals : M.Globals,
         Op::OpVariable, Pointer, New, Operands);
  // SPIRV-Cross does not know that this is a keyword of Vulkan's GLSL.
  name(New, V.Name == "sampler" ? "sampler_" : V.Name);
  if (V.Slot) {
    decorate(New, {Decoration::DescriptorSet, literal(V.Slot->Set)});
    decorate(New, {Decoration::Binding, literal(V.Slot->Binding)});
  }
  if (V.BuiltIn)
    decorate(New, {Decoration::BuiltIn, *V.BuiltIn});
  for (Decoration D : V.Decorations)
    decorate(New, Word(D));
  return Variables[&V] = New;
}

} // namespace gpucc::vulkan
