// Arithmetic on an integer of any width that is held in limbs.

#ifndef GPUCC_LIB_TRANSFORMS_LIMBARITHMETIC_H
#define GPUCC_LIB_TRANSFORMS_LIMBARITHMETIC_H

#include "ValueSplitter.h"

namespace gpucc {

/// An integer of \c Bits bits: one i32 if that is enough, and otherwise the
/// target's widest integers, the least significant first. The bits above \c
/// Bits are zero.
struct Limbs {
  Parts Words;
  unsigned Bits;
};

class LimbArithmetic {
public:
  LimbArithmetic(FoldingBuilder &B, unsigned LimbBits)
      : B(B), LimbBits(LimbBits) {}

  llvm::IntegerType *limbType(unsigned Bits) {
    return Bits <= 32 ? B.getInt32Ty() : B.getIntNTy(LimbBits);
  }
  unsigned limbCount(unsigned Bits) const {
    return llvm::divideCeil(Bits, LimbBits);
  }

  /// Clears the bits above the width.
  Limbs normalize(Limbs X);
  /// The limbs with the sign, instead of zeros, in the bits above the width.
  Parts signFilled(const Limbs &X);
  Limbs resize(const Limbs &X, unsigned Bits, bool Signed);

  Limbs add(const Limbs &X, const Limbs &Y);
  Limbs subtract(const Limbs &X, const Limbs &Y);
  Limbs multiply(const Limbs &X, const Limbs &Y);
  Limbs shift(llvm::Instruction::BinaryOps Opcode, const Limbs &X,
              const Limbs &Amount);
  llvm::Value *compare(llvm::CmpInst::Predicate Predicate, const Limbs &X,
                       const Limbs &Y);
  /// ctlz, cttz or ctpop.
  Limbs count(llvm::Intrinsic::ID ID, const Limbs &X);

private:
  llvm::Value *highProduct(llvm::Value *X, llvm::Value *Y);
  void accumulate(Parts &Sum, unsigned Index, llvm::Value *Term);

  FoldingBuilder &B;
  unsigned LimbBits;
};

} // namespace gpucc

#endif
