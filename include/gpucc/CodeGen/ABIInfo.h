// Decides how arguments and results are passed.
//
// A classifier looks at types only, emits no IR, and gives the reason for each
// answer. Definitions, calls and the kernel interface all use the same one, so
// they cannot disagree. docs/abi.md has the rules as tables.

#ifndef GPUCC_CODEGEN_ABIINFO_H
#define GPUCC_CODEGEN_ABIINFO_H

#include "gpucc/Interface/KernelInterface.h"
#include "clang/AST/Type.h"
#include "clang/CodeGen/CGFunctionInfo.h"
#include <memory>

namespace llvm {
class DataLayout;
class LLVMContext;
} // namespace llvm

namespace clang::CodeGen {
class CodeGenModule;
}

namespace gpucc {

using clang::CodeGen::ABIArgInfo;

/// The translation unit whose types are classified.
struct TypeContext {
  clang::ASTContext &AST;
  clang::CodeGen::CodeGenModule &CGM;
  llvm::LLVMContext &LLVM;
  const llvm::DataLayout &Layout;

  uint64_t bytes(clang::QualType T) const;
  /// The LLVM type of an object.
  llvm::Type *memoryType(clang::QualType T) const;
  /// The LLVM type of a value, in which a bool has one bit.
  llvm::Type *valueType(clang::QualType T) const;
};

struct Signature {
  clang::QualType Result;
  llvm::SmallVector<clang::QualType, 8> Arguments;
  /// The arguments after these match an ellipsis.
  size_t NumFixed = 0;
  bool IsKernel = false;

  /// Includes `this`. Returns nothing if a type is incomplete or dependent.
  static std::optional<Signature> of(const clang::FunctionDecl &Function);
};

struct Passing {
  ABIArgInfo Info;
  Rule Why;
  /// Some bits of the value do not arrive. Only ABIMode::Clang allows that.
  bool LosesBytes = false;
};

struct Lowering {
  Passing Result;
  llvm::SmallVector<Passing, 8> Arguments;
};

class ABIInfo {
public:
  /// Returns null for a target that gpucc does not have.
  static std::unique_ptr<ABIInfo> create(const TypeContext &Types,
                                         ABIMode Mode);
  virtual ~ABIInfo() = default;

  Lowering classify(const Signature &S) const;

  const TypeContext &types() const { return Types; }
  ABIMode mode() const { return Mode; }

protected:
  ABIInfo(const TypeContext &Types, ABIMode Mode) : Types(Types), Mode(Mode) {}

  // The targets see no void result and no transparent union.
  virtual Passing classifyResult(clang::QualType T) const = 0;
  virtual Passing classifyKernelArgument(clang::QualType T) const = 0;
  /// \p UsedRegisters is the target's tally over the earlier arguments.
  virtual Passing classifyArgument(clang::QualType T, bool IsVariadic,
                                   unsigned &UsedRegisters) const = 0;

  // The rules that the targets share.
  Passing scalar(clang::QualType T) const;
  /// In a copy that the call makes, or for a result, through a hidden pointer.
  Passing inMemory(clang::QualType T, Rule Why) const;
  Passing nonTrivial(clang::QualType T) const;
  /// As an array of 32-bit words, which carries every byte.
  Passing asWords(clang::QualType T, Rule Why) const;
  /// The type of a HIP kernel's pointer argument, or null for any other type.
  llvm::Type *globalPointerFor(clang::QualType T) const;

  const TypeContext Types;
  const ABIMode Mode;
};

std::unique_ptr<ABIInfo> createAMDGPUABIInfo(const TypeContext &Types,
                                             ABIMode Mode);
std::unique_ptr<ABIInfo> createSPIRVABIInfo(const TypeContext &Types,
                                            ABIMode Mode);

} // namespace gpucc

#endif
