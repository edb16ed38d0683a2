// Keeps divisors within the range for which Vulkan promises a quotient.
//
// A GPU multiplies by the reciprocal, which for a float beyond 2^126, or a half
// beyond 2^14, is denormal and may be flushed. So halves are divided as floats,
// and both floats are scaled by one power of two. A numerator that then leaves
// the range has a quotient beyond it anyway.
//
// Needs to come after the last InstCombine, which would narrow the halves'
// division again. Leaves that of doubles to the library.

#include "Shader.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/PatternMatch.h"
#include <cmath>

using namespace llvm;

namespace gpucc::vulkan {

static constexpr double Far = 0x1p96, Step = 0x1p32;

static bool isModerate(Value *Divisor) {
  using namespace PatternMatch;
  const APFloat *Known = nullptr;
  if (match(Divisor, m_APFloat(Known)))
    return std::abs(ilogb(*Known)) < std::ilogb(Far);
  return isa<SIToFPInst, UIToFPInst, FPExtInst>(Divisor);
}

static Value *divideScaled(IRBuilder<> &B, Value *X, Value *Y,
                           bool HasDenormals) {
  auto Number = [&](double N) { return ConstantFP::get(X->getType(), N); };
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, Y), *Scale = Number(1);
  if (HasDenormals)
    Scale = B.CreateSelect(B.CreateFCmpOLT(Size, Number(1 / Far)), Number(Step),
                           Scale);
  Scale = B.CreateSelect(B.CreateFCmpOGT(Size, Number(Far)), Number(1 / Step),
                         Scale);
  X = B.CreateFMul(X, Scale);
  return B.CreateFDiv(X, B.CreateFMul(Y, Scale));
}

bool needsFullRange(const Instruction &I) {
  return I.getOpcode() == Instruction::FDiv && !I.hasApproxFunc() &&
         !I.hasAllowReciprocal();
}

static void scaleDivisions(Shader &S, Function &F) {
  bool HasDenormals = !S.Math.FlushDenormals && S.Target.profile() &&
                      S.mayHave("shaderDenormPreserveFloat32");
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!needsFullRange(I))
      continue;
    IRBuilder<> B(&I);
    Value *X = I.getOperand(0), *Y = I.getOperand(1);
    Type *T = I.getType(), *Floats = T->getWithNewType(B.getFloatTy());
    if (T->getScalarType()->isHalfTy()) {
      X = B.CreateFPExt(X, Floats);
      replaceAndErase(
          I, B.CreateFPTrunc(B.CreateFDiv(X, B.CreateFPExt(Y, Floats)), T));
    } else if (T == Floats && !isModerate(Y)) {
      replaceAndErase(I, divideScaled(B, X, Y, HasDenormals));
    }
  }
}

PreservedAnalyses ScaleDivisionsPass::run(Module &M, ModuleAnalysisManager &) {
  return forEachDefinition(M, [&](Function &F) { scaleDivisions(S, F); });
}

} // namespace gpucc::vulkan
