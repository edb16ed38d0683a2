// The types that SPIR-V has, and helpers shared by the legalisation passes.

#ifndef GPUCC_TRANSFORMS_UTILS_H
#define GPUCC_TRANSFORMS_UTILS_H

#include "gpucc/Transforms/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace gpucc {

class DiagnosticList;

/// The translator's numbering of address spaces.
enum SPIRAddressSpace : unsigned {
  PrivateSpace = 0,
  GlobalSpace = 1,
  ConstantSpace = 2,
  LocalSpace = 3,
  GenericSpace = 4,
};

/// 64, or 32 after LimitIntegersPass.
inline unsigned widestInteger(const llvm::DataLayout &Layout) {
  return Layout.getLargestLegalIntTypeSizeInBits() == 32 ? 32 : 64;
}

/// An integer of a width that SPIR-V lacks. i1 is SPIR-V's bool.
inline bool isOddInteger(const llvm::Type *T, unsigned Widest = 64) {
  return T->isIntegerTy() && !llvm::is_contained({1U, 8U, 16U, 32U, Widest},
                                                 T->getIntegerBitWidth());
}

/// A vector of a length or an element type that SPIR-V lacks.
inline bool isOddVector(const llvm::Type *T, unsigned Widest = 64) {
  const auto *Vector = llvm::dyn_cast<llvm::FixedVectorType>(T);
  return Vector && (!llvm::is_contained({2U, 3U, 4U, 8U, 16U},
                                        Vector->getNumElements()) ||
                    T->isPtrOrPtrVectorTy() ||
                    isOddInteger(Vector->getElementType(), Widest));
}

inline bool isOddType(const llvm::Type *T, unsigned Widest = 64) {
  return isOddInteger(T, Widest) || isOddVector(T, Widest);
}

inline bool isBoolean(const llvm::Type *T) { return T->isIntOrIntVectorTy(1); }

inline void replaceAndErase(llvm::Instruction &Old, llvm::Value *New) {
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

/// A snapshot of a module's instructions of one class, safe to rewrite from.
template <typename T = llvm::Instruction>
std::vector<T *> instructionsOf(llvm::Module &M) {
  std::vector<T *> Found;
  for (llvm::Function &F : M)
    for (llvm::Instruction &I : llvm::instructions(F))
      if (auto *Match = llvm::dyn_cast<T>(&I))
        Found.push_back(Match);
  return Found;
}

/// The whole of a pass that changes one function at a time.
inline llvm::PreservedAnalyses
forEachDefinition(llvm::Module &M,
                  llvm::function_ref<void(llvm::Function &)> Change) {
  for (llvm::Function &F : M)
    if (!F.isDeclaration())
      Change(F);
  return llvm::PreservedAnalyses::none();
}

/// Makes a function of another type, which takes the name, attributes and body
/// of \p Old. That body still uses the old arguments.
llvm::Function &moveBodyTo(llvm::Function &Old, llvm::FunctionType &Type);

/// The same with one more parameter, and with the body using the new ones.
llvm::Function *withParameter(llvm::Function &Old, llvm::Type *Added);

/// Reports each call that is part of a cycle. Returns true if there is one.
bool reportRecursion(llvm::Module &M, DiagnosticList &Diags);

/// Calls the overload of an OpenCL function that takes these scalars, with
/// signed integers, and returns the type of the first.
llvm::Value *callBuiltin(llvm::IRBuilderBase &B, llvm::StringRef Name,
                         llvm::ArrayRef<llvm::Value *> Arguments);

/// Maps a scalar, or each lane of a vector, to a value of the same type.
llvm::Value *
forEachLane(llvm::IRBuilderBase &B, llvm::Value *V,
            llvm::function_ref<llvm::Value *(llvm::Value *, unsigned)> Map);

inline std::string quotedType(const llvm::Type &T) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  T.print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return "'" + Text + "'";
}

} // namespace gpucc

#endif
