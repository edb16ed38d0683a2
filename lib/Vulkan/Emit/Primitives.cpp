// Calls of primitives.

#include "Function.h"
#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;

namespace gpucc::vulkan {

Id FunctionEmitter::elementPointer(const Variable &V, const CallInst &Call) {
  SmallVector<Word, 3> Path = {
      Builder::isPhysical(V) ? emit(Op::OpConvertUToPtr,
                                    Out.pointerTo(V.Storage, Out.blockType(V)),
                                    Word(joined(Call.getArgOperand(0))))
                             : Out.variable(V, Locals)};
  if (V.BuiltIn)
    return Path[0].Value;
  if (Builder::isBlock(V))
    Path.push_back(Out.word(0));
  if (!Builder::isSingle(V)) {
    const auto *Known = dyn_cast<ConstantInt>(Call.getArgOperand(0));
    Id Index = joined(Call.getArgOperand(0));
    Path.push_back(Known && !Known->isZero() && !V.SizedBy.empty()
                       ? Out.specializedIndex(V, Index)
                       : Index);
  }
  return emit(Op::OpAccessChain, Out.pointerTo(V.Storage, Out.type(V.Element)),
              Path);
}

/// All integers here have no sign, but an image's type has to say if its do.
Id FunctionEmitter::emitImage(const Primitive &P, const CallInst &Call) {
  auto Load = [&](const Variable &V) {
    return emit(Op::OpLoad, Out.handleType(V), Word(Out.variable(V, Locals)));
  };
  SmallVector<Word> Operands = {Load(*P.Target)};
  if (P.Sampler)
    Operands[0] = emit(
        Op::OpSampledImage,
        Out.unique(Op::OpTypeSampledImage, 0, Word(Out.handleType(*P.Target))),
        {Operands[0], Load(*P.Sampler)});
  for (const Value *Argument : Call.args())
    Operands.push_back(joined(Argument));
  if (P.Sampler)
    Operands.insert(Operands.end() - 1,
                    {SPV_OPERAND_TYPE_IMAGE, spv::ImageOperandsMask::Lod});
  if (P.Opcode == Op::OpImageQuerySize || P.Opcode == Op::OpImageQuerySizeLod)
    return emit(P.Opcode, Call.getType(), Operands);

  bool IsSigned = P.Target->Image->Channels == Texel::Signed;
  Id Pixel = Out.unique(Op::OpTypeVector, 0,
                        {Out.texelType(P.Target->Image->Channels), literal(4)});
  if (P.Opcode != Op::OpImageWrite) {
    Id Read = emit(P.Opcode, Pixel, Operands);
    return IsSigned ? emit(Op::OpBitcast, Call.getType(), Word(Read)) : Read;
  }
  if (IsSigned)
    Operands.back() = emit(Op::OpBitcast, Pixel, Operands.back());
  emitVoid(P.Opcode, Operands);
  return 0;
}

Scalars FunctionEmitter::emitPrimitive(const Primitive &P,
                                       const CallInst &Call) {
  if (P.Opcode == Op::OpSpecConstant)
    return {Out.valueOfConstant(*P.Literal)};
  if (P.Target && P.Target->Image)
    return split(Call.getType(), emitImage(P, Call));

  SmallVector<Word> Operands;
  if (P.Opcode == Op::OpExtInst)
    Operands = {Out.import("GLSL.std.450"),
                {SPV_OPERAND_TYPE_EXTENSION_INSTRUCTION_NUMBER, *P.Literal}};
  if (P.Target)
    Operands.push_back(elementPointer(*P.Target, Call));
  for (const Value *Argument :
       drop_begin(Call.args(), P.Target && !P.Target->BuiltIn))
    Operands.push_back(joined(Argument));
  if (P.Target && Builder::isPhysical(*P.Target) &&
      is_contained({Op::OpLoad, Op::OpStore}, P.Opcode))
    Operands.append(
        {{SPV_OPERAND_TYPE_MEMORY_ACCESS,
          P.Literal.value_or(0) | uint32_t(spv::MemoryAccessMask::Aligned)},
         literal(P.Target->Element->getPrimitiveSizeInBits() / 8)});
  else if (P.Literal && P.Target)
    Operands.push_back({SPV_OPERAND_TYPE_MEMORY_ACCESS, *P.Literal});
  else if (P.Literal && P.Opcode != Op::OpExtInst)
    Operands.insert(Operands.begin() + 1,
                    Word(SPV_OPERAND_TYPE_GROUP_OPERATION, *P.Literal));

  if (Call.getType()->isVoidTy()) {
    emitVoid(P.Opcode, Operands);
    return {};
  }
  Id Result = emit(P.Opcode, Call.getType(), Operands);
  // A driver may take it apart, and rearrange the parts.
  if (P.Opcode == Op::OpExtInst && P.Literal == GLSLstd450Fma)
    keepOrder(Call, Result);
  return split(Call.getType(), Result);
}

} // namespace gpucc::vulkan
