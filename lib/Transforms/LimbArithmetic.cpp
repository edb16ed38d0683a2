#include "LimbArithmetic.h"

using namespace llvm;

namespace gpucc {

/// The number of bits in the top limb that are above the width.
static unsigned spareBits(const Limbs &X) {
  return X.Words.size() * X.Words[0]->getType()->getIntegerBitWidth() - X.Bits;
}

Limbs LimbArithmetic::normalize(Limbs X) {
  Value *&Top = X.Words.back();
  unsigned Width = Top->getType()->getIntegerBitWidth();
  Top = B.CreateAnd(Top, APInt::getLowBitsSet(Width, Width - spareBits(X)));
  return X;
}

Parts LimbArithmetic::signFilled(const Limbs &X) {
  Parts Words = X.Words;
  Words.back() =
      B.CreateAShr(B.CreateShl(Words.back(), spareBits(X)), spareBits(X));
  return Words;
}

Limbs LimbArithmetic::resize(const Limbs &X, unsigned Bits, bool Signed) {
  IntegerType *T = limbType(Bits);
  Signed &= Bits > X.Bits;
  Parts Words = Signed ? signFilled(X) : X.Words;
  Words[0] = B.CreateIntCast(Words[0], T, Signed);
  Value *Fill = ConstantInt::get(T, 0);
  if (Signed && limbCount(Bits) > Words.size())
    Fill = B.CreateAShr(Words.back(), LimbBits - 1);
  Words.resize(limbCount(Bits), Fill);
  Limbs Result = {Words, Bits};
  return Signed || Bits < X.Bits ? normalize(Result) : Result;
}

/// Adds \p Term to limb \p Index, and carries upwards.
void LimbArithmetic::accumulate(Parts &Sum, unsigned Index, Value *Term) {
  for (; Index < Sum.size(); ++Index) {
    Sum[Index] = B.CreateAdd(Sum[Index], Term);
    if (Index + 1 < Sum.size())
      Term = B.CreateZExt(B.CreateICmpULT(Sum[Index], Term), Term->getType());
  }
}

Limbs LimbArithmetic::add(const Limbs &X, const Limbs &Y) {
  Limbs Sum = X;
  for (auto [Index, Word] : enumerate(Y.Words))
    accumulate(Sum.Words, Index, Word);
  return normalize(Sum);
}

Limbs LimbArithmetic::subtract(const Limbs &X, const Limbs &Y) {
  Limbs Difference = X;
  Value *Borrow = B.getFalse();
  for (auto [Index, Word] : enumerate(Difference.Words)) {
    Value *Left = Word, *Right = Y.Words[Index];
    Value *Plain = B.CreateSub(Left, Right);
    Word = B.CreateSub(Plain, B.CreateZExt(Borrow, Left->getType()));
    if (Index + 1 < X.Words.size()) {
      Value *Less = B.CreateICmpULT(Left, Right);
      Borrow = B.CreateSelect(B.CreateICmpEQ(Left, Right), Borrow, Less);
    }
  }
  return normalize(Difference);
}

/// The upper half of the product of two limbs, from their halves.
Value *LimbArithmetic::highProduct(Value *X, Value *Y) {
  auto Low = [&](Value *V) {
    return B.CreateAnd(V, maskTrailingOnes<uint64_t>(LimbBits / 2));
  };
  auto High = [&](Value *V) { return B.CreateLShr(V, LimbBits / 2); };
  Value *X0 = Low(X), *X1 = High(X), *Y0 = Low(Y), *Y1 = High(Y);
  Value *First = High(B.CreateMul(X0, Y0));
  First = B.CreateAdd(First, B.CreateMul(X1, Y0));
  Value *Second = Low(First);
  Second = B.CreateAdd(Second, B.CreateMul(X0, Y1));
  Value *Result = B.CreateMul(X1, Y1);
  Result = B.CreateAdd(Result, High(First));
  return B.CreateAdd(Result, High(Second));
}

Limbs LimbArithmetic::multiply(const Limbs &X, const Limbs &Y) {
  size_t Count = X.Words.size();
  Parts Product(Count, ConstantInt::get(limbType(X.Bits), 0));
  for (size_t I = 0; I < Count; ++I)
    for (size_t J = 0; I + J < Count; ++J) {
      accumulate(Product, I + J, B.CreateMul(X.Words[I], Y.Words[J]));
      if (I + J + 1 < Count)
        accumulate(Product, I + J + 1, highProduct(X.Words[I], Y.Words[J]));
    }
  return normalize({Product, X.Bits});
}

Limbs LimbArithmetic::shift(Instruction::BinaryOps Opcode, const Limbs &X,
                            const Limbs &Amount) {
  bool Left = Opcode == Instruction::Shl, Signed = Opcode == Instruction::AShr;
  Parts Words = Signed ? signFilled(X) : X.Words;
  Value *By = Amount.Words[0];
  int Count = static_cast<int>(Words.size());
  if (Count == 1)
    return normalize({{B.CreateBinOp(Opcode, Words[0], By)}, X.Bits});

  Value *Fill = Signed ? B.CreateAShr(Words.back(), LimbBits - 1)
                       : B.getIntN(LimbBits, 0);
  // The limb that is \p Distance away, on the side that bits come from.
  auto Source = [&](int Index, int Distance) {
    Index += Left ? -Distance : Distance;
    return Index >= 0 && Index < Count ? Words[Index] : Fill;
  };
  // Whole limbs move first, in steps of a power of two.
  for (int Step = 1; Step < Count; Step *= 2) {
    Value *Moves =
        B.CreateIsNotNull(B.CreateAnd(By, uint64_t(Step) * LimbBits));
    Parts Moved;
    for (int I = 0; I < Count; ++I)
      Moved.push_back(B.CreateSelect(Moves, Source(I, Step), Words[I]));
    Words = Moved;
  }
  // The neighbour moves in two steps, as a shift by a whole limb is poison.
  Instruction::BinaryOps Along = Left ? Instruction::Shl : Instruction::LShr;
  Instruction::BinaryOps Against = Left ? Instruction::LShr : Instruction::Shl;
  By = B.CreateAnd(By, LimbBits - 1);
  Value *Rest = B.CreateXor(By, LimbBits - 1);
  Parts Result;
  for (int I = 0; I < Count; ++I) {
    Value *Incoming = B.CreateBinOp(
        Against, B.CreateBinOp(Against, Source(I, 1), B.getIntN(LimbBits, 1)),
        Rest);
    Result.push_back(B.CreateOr(B.CreateBinOp(Along, Words[I], By), Incoming));
  }
  return normalize({Result, X.Bits});
}

Value *LimbArithmetic::compare(CmpInst::Predicate Predicate, const Limbs &X,
                               const Limbs &Y) {
  bool Signed = CmpInst::isSigned(Predicate);
  Parts Left = Signed ? signFilled(X) : X.Words;
  Parts Right = Signed ? signFilled(Y) : Y.Words;
  // The highest limb that differs decides. Only the top one has a sign.
  Value *Result = nullptr;
  for (size_t I = 0; I < Left.size(); ++I) {
    Value *Here = B.CreateICmp(I + 1 == Left.size()
                                   ? Predicate
                                   : ICmpInst::getUnsignedPredicate(Predicate),
                               Left[I], Right[I]);
    Result =
        Result ? B.CreateSelect(B.CreateICmpEQ(Left[I], Right[I]), Result, Here)
               : Here;
  }
  return Result;
}

Limbs LimbArithmetic::count(Intrinsic::ID ID, const Limbs &X) {
  IntegerType *T = limbType(X.Bits);
  Value *Zero = ConstantInt::get(T, 0), *Total = Zero;
  // Towards the end that counting starts from, so that it has the last word.
  Parts Words = X.Words;
  if (ID == Intrinsic::cttz)
    std::reverse(Words.begin(), Words.end());
  for (Value *Word : Words) {
    Value *Here = ID == Intrinsic::ctpop
                      ? B.CreateUnaryIntrinsic(ID, Word)
                      : B.CreateBinaryIntrinsic(ID, Word, B.getFalse());
    if (ID != Intrinsic::ctpop)
      Total = B.CreateSelect(B.CreateIsNull(Word), Total, Zero);
    Total = B.CreateAdd(Total, Here);
  }
  if (ID == Intrinsic::ctlz)
    Total = B.CreateSub(Total, ConstantInt::get(T, spareBits(X)));
  else if (ID == Intrinsic::cttz)
    Total = B.CreateBinaryIntrinsic(Intrinsic::umin, Total,
                                    ConstantInt::get(T, X.Bits));
  Parts Result(Words.size(), Zero);
  Result[0] = Total;
  return {Result, X.Bits};
}

} // namespace gpucc
