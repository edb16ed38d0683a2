// Appends instructions to a SPIR-V module, and keeps its types, constants and
// variables, each once.

#ifndef GPUCC_LIB_VULKAN_EMIT_BUILDER_H
#define GPUCC_LIB_VULKAN_EMIT_BUILDER_H

#include "../Shader.h"
#include "llvm/IR/Module.h"

namespace gpucc::vulkan {

using spirv::Id;

/// One word of an instruction. A bare number is an id.
struct Word {
  Word(Id Use) : Kind(SPV_OPERAND_TYPE_ID), Value(Use) {}
  Word(StorageClass V) : Word(SPV_OPERAND_TYPE_STORAGE_CLASS, V) {}
  Word(spv::Decoration V) : Word(SPV_OPERAND_TYPE_DECORATION, V) {}
  Word(spv::BuiltIn V) : Word(SPV_OPERAND_TYPE_BUILT_IN, V) {}
  Word(spv::ExecutionMode V) : Word(SPV_OPERAND_TYPE_EXECUTION_MODE, V) {}
  template <typename T>
  Word(spv_operand_type_t Kind, T V)
      : Kind(Kind), Value(static_cast<uint32_t>(V)) {}

  spv_operand_type_t Kind;
  uint32_t Value;
};
inline Word literal(uint32_t Value) {
  return {SPV_OPERAND_TYPE_LITERAL_INTEGER, Value};
}
using Words = llvm::ArrayRef<Word>;

class Builder {
public:
  explicit Builder(Shader &S) : S(S) {}

  /// \p Type and \p Result are zero for an instruction without them.
  static spirv::Instruction &append(spirv::Instructions &To, Op Opcode, Id Type,
                                    Id Result, Words Operands);
  void name(Id Target, llvm::StringRef Name);
  void decorate(Id Target, Words Decoration);
  void require(Capability C);
  void requireExtension(llvm::StringRef Name);
  Id import(llvm::StringRef Set);
  Id string(llvm::StringRef Text);

  /// The bits in which a scalar is computed: 32 for a narrow integer that the
  /// target lacks, which is kept extended with zeros.
  unsigned widthOf(llvm::Type *Scalar) const;
  /// Of void, a scalar, a vector of up to four lanes, or a struct of those.
  Id type(llvm::Type *T);
  Id wordType() { return type(llvm::Type::getInt32Ty(S.IR.getContext())); }
  Id pointerTo(StorageClass Storage, Id Pointee) {
    return unique(Op::OpTypePointer, 0, {Storage, Pointee});
  }
  Id texelType(Texel Channels);
  /// Of an image or a sampler.
  Id handleType(const Variable &V);
  /// A type or a constant.
  Id unique(Op Opcode, Id Type, Words Operands);

  Id constant(llvm::Type *Scalar, uint64_t Bits);
  Id word(uint32_t Value) {
    return constant(llvm::Type::getInt32Ty(S.IR.getContext()), Value);
  }
  Id specializationConstant(uint32_t SpecId);
  /// The vector of the first three.
  Id workGroupSize();
  /// What code reads one through.
  Id valueOfConstant(uint32_t SpecId);

  /// A function's own variable is declared in \p Locals.
  Id variable(const Variable &V, spirv::Instructions &Locals);
  /// The constant \p Index, as one that is known only once the length of \p V
  /// is. GLSL would hold a plain one to the length that the array has until
  /// then.
  Id specializedIndex(const Variable &V, Id Index);
  /// Its types are its own, since only a block's may have a layout.
  Id blockType(const Variable &V);
  static bool isPhysical(const Variable &V) {
    return V.Storage == StorageClass::PhysicalStorageBuffer;
  }
  /// Plain data of one element is a member of its block, and not an array.
  static bool isSingle(const Variable &V) {
    return isPhysical(V) || (V.Slot && V.Length == 1);
  }
  static bool isBlock(const Variable &V) {
    return V.Storage == StorageClass::StorageBuffer ||
           V.Storage == StorageClass::PushConstant || isPhysical(V);
  }

  Shader &S;
  spirv::Module M;

private:
  Id specialized(Op Opcode, Id X, Id Y);
  Id lengthOf(const Variable &V);
  Id initializerOf(const Variable &V, Id Type);

  std::map<std::vector<uint32_t>, Id> Uniques;
  llvm::DenseMap<llvm::Type *, Id> Types;
  llvm::DenseMap<std::pair<llvm::Type *, uint64_t>, Id> Blocks;
  llvm::DenseMap<const Variable *, Id> Variables;
  std::map<uint32_t, Id> Specialized;
  llvm::StringMap<Id> Imports, Strings;
};

/// Returns the widths of the floats that it computes with, as a sum.
unsigned emitFunction(Builder &Out, const llvm::Function &F,
                      const Structure &Shape,
                      const llvm::DenseMap<const llvm::Function *, Id> &Ids);

void emitReflection(Builder &Out,
                    const llvm::DenseMap<const llvm::Function *, Id> &Ids);

} // namespace gpucc::vulkan

#endif
