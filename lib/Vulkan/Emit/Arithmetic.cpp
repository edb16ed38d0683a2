// Operators, comparisons and casts, one scalar at a time.

#include "Function.h"

using namespace llvm;

namespace gpucc::vulkan {

// These two are for a narrow integer that is computed in a word. They do
// nothing to any other.

Id FunctionEmitter::wrapped(Type *T, Id X) {
  unsigned Bits = T->getScalarSizeInBits();
  return Out.widthOf(T) == Bits
             ? X
             : emit(Op::OpBitwiseAnd, T,
                    {X, Out.word(maskTrailingOnes<uint32_t>(Bits))});
}

Id FunctionEmitter::signExtended(Type *T, Id X) {
  unsigned Bits = T->getScalarSizeInBits();
  return Out.widthOf(T) == Bits ? X
                                : emit(Op::OpBitFieldSExtract, T,
                                       {X, Out.word(0), Out.word(Bits)});
}

Id FunctionEmitter::resize(Id X, Type *From, Type *To, bool Signed) {
  if (From == To)
    return X;
  if (From == Bool)
    return emit(
        Op::OpSelect, To,
        {X, Out.constant(To, Signed ? cast<IntegerType>(To)->getBitMask() : 1),
         Out.constant(To, 0)});
  if (To == Bool)
    return emit(Op::OpINotEqual, Bool,
                {emit(Op::OpBitwiseAnd, From, {X, Out.constant(From, 1)}),
                 Out.constant(From, 0)});
  if (Signed)
    X = signExtended(From, X);
  if (Out.widthOf(From) != Out.widthOf(To))
    X = emit(Signed ? Op::OpSConvert : Op::OpUConvert, To, Word(X));
  return wrapped(To, X);
}

/// One decoration keeps a driver both from fusing and from reassociating. So
/// what may only be fused has it too, and has been fused already.
void FunctionEmitter::keepOrder(const Instruction &I, Id Result) {
  if (!I.hasAllowReassoc())
    Out.decorate(Result, Word(spv::Decoration::NoContraction));
}

Id FunctionEmitter::emitBinary(const Instruction &I, Type *T, Id X, Id Y) {
  auto Plain = [&](Op Opcode) { return emit(Opcode, T, {X, Y}); };
  auto Float = [&](Op Opcode) {
    Id Result = Plain(Opcode);
    keepOrder(I, Result);
    return Result;
  };
  switch (I.getOpcode()) {
  case Instruction::FAdd:
    return Float(Op::OpFAdd);
  case Instruction::FSub:
    return Float(Op::OpFSub);
  case Instruction::FMul:
    return Float(Op::OpFMul);
  case Instruction::FDiv:
    return Float(Op::OpFDiv);
  case Instruction::And:
    return Plain(T == Bool ? Op::OpLogicalAnd : Op::OpBitwiseAnd);
  case Instruction::Or:
    // It has been a sum, which a driver can fold into the offset of an access.
    if (T != Bool && cast<PossiblyDisjointInst>(I).isDisjoint() &&
        isa<Constant>(I.getOperand(1)))
      return Plain(Op::OpIAdd);
    return Plain(T == Bool ? Op::OpLogicalOr : Op::OpBitwiseOr);
  case Instruction::Xor:
    return Plain(T == Bool ? Op::OpLogicalNotEqual : Op::OpBitwiseXor);
  case Instruction::Add:
    return wrapped(T, Plain(Op::OpIAdd));
  case Instruction::Sub:
    return wrapped(T, Plain(Op::OpISub));
  case Instruction::Mul:
    return wrapped(T, Plain(Op::OpIMul));
  case Instruction::Shl:
    return wrapped(T, Plain(Op::OpShiftLeftLogical));
  case Instruction::LShr:
    return Plain(Op::OpShiftRightLogical);
  case Instruction::UDiv:
    return Plain(Op::OpUDiv);
  case Instruction::URem:
    return Plain(Op::OpUMod);
  default:
    break;
  }
  X = signExtended(T, X);
  if (I.getOpcode() == Instruction::AShr)
    return wrapped(T, Plain(Op::OpShiftRightArithmetic));
  Y = signExtended(T, Y);
  Id Quotient = Plain(Op::OpSDiv);
  // Vulkan leaves OpSRem of a negative number undefined.
  return wrapped(
      T, I.getOpcode() == Instruction::SDiv
             ? Quotient
             : emit(Op::OpISub, T, {X, emit(Op::OpIMul, T, {Quotient, Y})}));
}

Id FunctionEmitter::emitCompare(CmpInst::Predicate Order, Type *T, Id X, Id Y) {
  // In the order of the predicates, from ICMP_EQ and from FCMP_FALSE.
  static constexpr Op OfIntegers[] = {
      Op::OpIEqual,       Op::OpINotEqual,
      Op::OpUGreaterThan, Op::OpUGreaterThanEqual,
      Op::OpULessThan,    Op::OpULessThanEqual,
      Op::OpSGreaterThan, Op::OpSGreaterThanEqual,
      Op::OpSLessThan,    Op::OpSLessThanEqual};
  static constexpr Op OfFloats[] = {Op::OpNop,
                                    Op::OpFOrdEqual,
                                    Op::OpFOrdGreaterThan,
                                    Op::OpFOrdGreaterThanEqual,
                                    Op::OpFOrdLessThan,
                                    Op::OpFOrdLessThanEqual,
                                    Op::OpFOrdNotEqual,
                                    Op::OpNop,
                                    Op::OpNop,
                                    Op::OpFUnordEqual,
                                    Op::OpFUnordGreaterThan,
                                    Op::OpFUnordGreaterThanEqual,
                                    Op::OpFUnordLessThan,
                                    Op::OpFUnordLessThanEqual,
                                    Op::OpFUnordNotEqual};
  if (T == Bool)
    return emit(Order == CmpInst::ICMP_EQ ? Op::OpLogicalEqual
                                          : Op::OpLogicalNotEqual,
                Bool, {X, Y});
  if (CmpInst::isSigned(Order)) {
    X = signExtended(T, X);
    Y = signExtended(T, Y);
  }
  if (CmpInst::isIntPredicate(Order))
    return emit(OfIntegers[Order - CmpInst::ICMP_EQ], Bool, {X, Y});
  if (Order == CmpInst::FCMP_FALSE || Order == CmpInst::FCMP_TRUE)
    return Out.constant(Bool, Order == CmpInst::FCMP_TRUE);
  if (OfFloats[Order] != Op::OpNop)
    return emit(OfFloats[Order], Bool, {X, Y});
  Id Unordered = emit(
      Op::OpLogicalOr, Bool,
      {emit(Op::OpIsNan, Bool, Word(X)), emit(Op::OpIsNan, Bool, Word(Y))});
  return Order == CmpInst::FCMP_UNO
             ? Unordered
             : emit(Op::OpLogicalNot, Bool, Word(Unordered));
}

Id FunctionEmitter::emitCast(unsigned Opcode, Type *From, Type *To, Id X) {
  // Mesa would take a conversion there and back for no conversion at all.
  auto Convert = [&](Op How, Type *T, Id Source) {
    Id Result = emit(How, T, Word(Source));
    Out.decorate(Result, Word(spv::Decoration::NoContraction));
    return Result;
  };
  switch (Opcode) {
  case Instruction::FPTrunc:
  case Instruction::FPExt:
    return Convert(Op::OpFConvert, To, X);
  case Instruction::FPToUI:
  case Instruction::FPToSI: {
    // Out of range, a narrow result then wraps as it does on other targets.
    Type *Wide = To->getIntegerBitWidth() < 32 ? Int32 : To;
    bool Signed = Opcode == Instruction::FPToSI || Wide != To;
    return resize(
        Convert(Signed ? Op::OpConvertFToS : Op::OpConvertFToU, Wide, X), Wide,
        To, /*Signed=*/false);
  }
  case Instruction::UIToFP:
    return Convert(Op::OpConvertUToF, To,
                   From == Bool ? resize(X, From, Int32, /*Signed=*/false) : X);
  case Instruction::SIToFP:
    return Convert(Op::OpConvertSToF, To, signExtended(From, X));
  default:
    return resize(X, From, To, Opcode == Instruction::SExt);
  }
}

/// Lanes of different widths meet in 32-bit words.
Scalars FunctionEmitter::emitBitCast(Type *From, Type *To,
                                     const Scalars &Parts) {
  unsigned FromBits = From->getScalarSizeInBits(),
           ToBits = To->getScalarSizeInBits();
  auto *Pair = FixedVectorType::get(Int32, 2);
  auto Cast = [&](Id X, Type *Has, Type *Wants) {
    if (Has == Wants)
      return X;
    if (Has->getScalarSizeInBits() != 16 ||
        Out.widthOf(Has) == Out.widthOf(Wants))
      return emit(Op::OpBitcast, Wants, Word(X));
    // The target has half, and computes with short in words.
    auto *Halves = FixedVectorType::get(Type::getHalfTy(F.getContext()), 2);
    return Has->isHalfTy()
               ? emit(Op::OpBitcast, Wants,
                      Word(join(Halves, {X, Out.constant(Has, 0)})))
               : split(Halves, emit(Op::OpBitcast, Halves, Word(X)))[0];
  };
  Scalars Result, Words;
  if (FromBits == ToBits) {
    for (Id Part : Parts)
      Result.push_back(Cast(Part, From, To));
    return Result;
  }

  Type *FromInteger = IntegerType::get(F.getContext(), FromBits),
       *ToInteger = IntegerType::get(F.getContext(), ToBits);
  for (auto [Index, Part] : enumerate(Parts)) {
    if (FromBits == 64) {
      Words.append(split(Pair, Cast(Part, From, Pair)));
      continue;
    }
    Id Bits = resize(Cast(Part, From, FromInteger), FromInteger, Int32,
                     /*Signed=*/false);
    if (unsigned Shift = Index * FromBits % 32)
      Words.back() = emit(Op::OpBitwiseOr, Int32,
                          {Words.back(), emit(Op::OpShiftLeftLogical, Int32,
                                              {Bits, Out.word(Shift)})});
    else
      Words.push_back(Bits);
  }
  for (size_t At = 0; At < Parts.size() * FromBits; At += ToBits) {
    Id Bits = Words[At / 32];
    if (At % 32)
      Bits = emit(Op::OpShiftRightLogical, Int32, {Bits, Out.word(At % 32)});
    Result.push_back(
        ToBits == 64 ? Cast(join(Pair, {Bits, Words[At / 32 + 1]}), Pair, To)
                     : Cast(resize(Bits, Int32, ToInteger, /*Signed=*/false),
                            ToInteger, To));
  }
  return Result;
}

std::optional<Scalars> FunctionEmitter::emitArithmetic(const Instruction &I) {
  if (!isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst>(I))
    return std::nullopt;
  SmallVector<Scalars, 3> Operands;
  for (const Value *Operand : I.operands())
    Operands.push_back(scalarsOf(Operand));
  SmallVector<Type *, 4> Types = scalarTypes(I.getType());
  Type *From = scalarTypes(I.getOperand(0)->getType())[0];
  if (isa<BitCastInst>(I))
    return emitBitCast(From, Types[0], Operands[0]);

  Scalars Result;
  for (auto [Lane, T] : enumerate(Types)) {
    // One condition may serve every lane.
    Id X = Operands[0][Operands[0].size() > 1 ? Lane : 0];
    if (isa<SelectInst>(I))
      Result.push_back(
          emit(Op::OpSelect, T, {X, Operands[1][Lane], Operands[2][Lane]}));
    else if (const auto *Compare = dyn_cast<CmpInst>(&I))
      Result.push_back(
          emitCompare(Compare->getPredicate(), From, X, Operands[1][Lane]));
    else if (isa<CastInst>(I))
      Result.push_back(emitCast(I.getOpcode(), From, T, X));
    else if (isa<UnaryOperator>(I))
      Result.push_back(emit(Op::OpFNegate, T, Word(X)));
    else
      Result.push_back(emitBinary(I, T, X, Operands[1][Lane]));
  }
  return Result;
}

} // namespace gpucc::vulkan
