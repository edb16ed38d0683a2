// Writes one function. A value of any type is a flat list of scalars, so
// vectors of every length and structs need no rule of their own, and moving
// their parts about costs no instruction. A GPU computes in scalars anyway.
//
//   Function.cpp    blocks, calls, and taking values apart
//   Arithmetic.cpp  operators, comparisons and casts
//   Primitives.cpp  memory, images and the other primitives

#ifndef GPUCC_LIB_VULKAN_EMIT_FUNCTION_H
#define GPUCC_LIB_VULKAN_EMIT_FUNCTION_H

#include "Builder.h"

namespace gpucc::vulkan {

using Scalars = llvm::SmallVector<Id, 4>;

class FunctionEmitter {
public:
  FunctionEmitter(Builder &Out, const llvm::Function &F, const Structure &Shape,
                  const llvm::DenseMap<const llvm::Function *, Id> &Ids)
      : Out(Out), F(F), Shape(Shape), Ids(Ids),
        Bool(llvm::Type::getInt1Ty(F.getContext())),
        Int32(llvm::Type::getInt32Ty(F.getContext())) {}
  unsigned run();

private:
  Id emit(Op Opcode, Id Type, Words Operands);
  Id emit(Op Opcode, llvm::Type *T, Words Operands) {
    return emit(Opcode, Out.type(T), Operands);
  }
  void emitVoid(Op Opcode, Words Operands) {
    Builder::append(*Body, Opcode, 0, 0, Operands);
  }

  /// A pointer, which by now is only inside a struct, counts as an integer.
  llvm::SmallVector<llvm::Type *, 4> scalarTypes(llvm::Type *T) const;
  Scalars scalarsOf(const llvm::Value *V);
  /// One SPIR-V value: a scalar, a vector or a struct.
  Id join(llvm::Type *T, const Scalars &Parts);
  Id joined(const llvm::Value *V) { return join(V->getType(), scalarsOf(V)); }
  Scalars split(llvm::Type *T, Id Whole);
  /// The type in which a function returns a \p T.
  llvm::Type *carrierOf(llvm::Type *T) const;

  void emitHeader(spirv::Function &Result);
  void emitLine(const llvm::Instruction &I);
  void emitPhis(const llvm::BasicBlock &Block);
  void emitTerminator(const llvm::Instruction &I);
  Scalars emitCall(const llvm::CallInst &Call);
  Scalars emitRearrangement(const llvm::Instruction &I);
  Scalars emitInstruction(const llvm::Instruction &I);

  Id wrapped(llvm::Type *T, Id X);
  Id signExtended(llvm::Type *T, Id X);
  Id resize(Id X, llvm::Type *From, llvm::Type *To, bool Signed);
  void keepOrder(const llvm::Instruction &I, Id Result);
  Id emitBinary(const llvm::Instruction &I, llvm::Type *T, Id X, Id Y);
  Id emitCompare(llvm::CmpInst::Predicate Order, llvm::Type *T, Id X, Id Y);
  Id emitCast(unsigned Opcode, llvm::Type *From, llvm::Type *To, Id X);
  Scalars emitBitCast(llvm::Type *From, llvm::Type *To, const Scalars &Parts);
  /// Null for an instruction that does not work lane by lane.
  std::optional<Scalars> emitArithmetic(const llvm::Instruction &I);

  Id elementPointer(const Variable &V, const llvm::CallInst &Call);
  Id emitImage(const Primitive &P, const llvm::CallInst &Call);
  Scalars emitPrimitive(const Primitive &P, const llvm::CallInst &Call);

  Builder &Out;
  const llvm::Function &F;
  const Structure &Shape;
  const llvm::DenseMap<const llvm::Function *, Id> &Ids;
  llvm::Type *Bool, *Int32;

  spirv::Instructions *Body = nullptr;
  spirv::Instructions Locals;
  llvm::DenseMap<const llvm::Value *, Scalars> Values;
  llvm::DenseMap<const llvm::BasicBlock *, Id> Labels;
  const llvm::DILocation *LastLine = nullptr;
  unsigned FloatWidths = 0;
};

} // namespace gpucc::vulkan

#endif
