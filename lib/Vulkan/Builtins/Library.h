// The functions of devicelib/vulkan, which are loaded only if they are called.

#ifndef GPUCC_LIB_VULKAN_BUILTINS_LIBRARY_H
#define GPUCC_LIB_VULKAN_BUILTINS_LIBRARY_H

#include "../Shader.h"

namespace gpucc::vulkan {

class Library {
public:
  explicit Library(Shader &S) : S(S) {}

  /// Whether there is a function \p Name for a first argument of type \p T.
  bool has(const llvm::Twine &Name, llvm::Type *T);
  /// Calls it on each lane, or on all if it takes vectors. A half goes through
  /// float unless it has a function of its own. Null if there is none.
  llvm::Value *call(llvm::IRBuilderBase &B, const llvm::Twine &Name,
                    llvm::ArrayRef<llvm::Value *> Arguments);
  /// The square root that the flags ask for.
  llvm::StringRef nameOfRoot(llvm::Type *T) const {
    return S.Math.CorrectlyRoundedDivideSqrt && T->getScalarType()->isFloatTy()
               ? "rounded_sqrt"
               : "sqrt";
  }
  /// Brings in those that have been called, which may call built-ins in turn.
  /// Returns false if there were none.
  bool link();

private:
  llvm::Function *find(const llvm::Twine &Name, llvm::Type *T);

  Shader &S;
  bool WasOpened = false;
  std::unique_ptr<llvm::Module> Source;
};

} // namespace gpucc::vulkan

#endif
