// What the steps of HIP's lowering share.

#ifndef GPUCC_LIB_TRANSFORMS_HIP_INTERNAL_H
#define GPUCC_LIB_TRANSFORMS_HIP_INTERNAL_H

#include "gpucc/Support/Diagnostics.h"
#include "gpucc/Transforms/Calls.h"
#include "gpucc/Transforms/HIP.h"
#include "gpucc/Transforms/Passes.h"
#include "gpucc/Transforms/Utils.h"

namespace gpucc::hip {

/// The functions that the device library declares and leaves to the compiler.
namespace primitive {
inline constexpr llvm::StringLiteral Barrier = "__gpucc_barrier",
                                     SyncWarp = "__gpucc_sync_warp",
                                     Exchange = "__gpucc_exchange",
                                     Ballot = "__gpucc_ballot",
                                     Reduce = "__gpucc_reduce",
                                     Count = "__gpucc_count",
                                     Exit = "__gpucc_exit",
                                     WarpSize = "__gpucc_warp_size",
                                     IsShader = "__gpucc_is_shader",
                                     HasHardwareWarps = HardwareWarpsQuery,
                                     Messages = MessagesQuery,
                                     Checks = "__gpucc_checks",
                                     Shared = "__gpucc_shared",
                                     Variables = "__gpucc_variables";
} // namespace primitive

/// On a kernel, how many bytes of its shared memory are the compiler's own.
inline constexpr llvm::StringLiteral ScratchAttribute = "gpucc-scratch-bytes";

// These know a call as the headers make it, and as the library for SPIR-V does.

/// An operation in which all the threads of a block meet.
inline bool meetsBlock(const llvm::Instruction &I) {
  llvm::StringRef Name = calleeName(I);
  return Name == primitive::Barrier || Name == primitive::Count ||
         Name.starts_with("__syncthreads");
}

/// An operation in which the threads of a block or a warp meet.
inline bool isCollective(const llvm::Instruction &I) {
  llvm::StringRef Name = calleeName(I);
  return meetsBlock(I) || Name == primitive::SyncWarp ||
         Name == primitive::Exchange || Name == primitive::Ballot ||
         Name == primitive::Reduce || Name == "__ballot";
}

inline bool isFence(const llvm::Instruction &I) {
  llvm::StringRef Name = calleeName(I);
  return llvm::isa<llvm::FenceInst>(I) || Name.starts_with("__threadfence") ||
         Name.starts_with("_Z22atomic_work_item_fence");
}

inline constexpr unsigned MaxBlockSize = 1024;

inline constexpr llvm::StringLiteral ThreadIndex = "__gpucc_thread_index",
                                     LocalIndex = "_Z12get_local_idj",
                                     GlobalIndex = "_Z13get_global_idj",
                                     BlockIndex = "_Z12get_group_idj",
                                     BlockSize = "_Z14get_local_sizej";

inline bool isDynamicShared(const llvm::GlobalVariable &V) {
  return V.getAddressSpace() == LocalSpace && V.isDeclaration();
}

/// The address of a load, a store or an atomic, unless the memory is known to
/// be the thread's own.
llvm::Value *commonAddressOf(llvm::Instruction &I);

/// Calls a function of the device library, and declares it if need be.
llvm::CallInst *
callLibraryFunction(llvm::IRBuilderBase &B, const llvm::Twine &Name,
                    llvm::Type *Result,
                    llvm::ArrayRef<llvm::Value *> Arguments = {});

/// Replaces each call of a function without arguments.
void answer(llvm::Module &M, llvm::StringRef Query, uint64_t Value);

/// Links what a SPIR-V module calls of the device library. \p Adopt is given
/// each function that comes.
llvm::Error
linkDeviceLibrary(llvm::Module &M,
                  llvm::function_ref<void(llvm::Function &)> Adopt = nullptr);

/// Gives \p Kernel some more shared memory, which is not initialised.
llvm::GlobalVariable *addScratch(llvm::Function &Kernel, unsigned Words);
void countScratch(llvm::Function &Kernel, uint64_t Bytes);
/// The most threads that a block of \p Kernel can have, in whole warps.
unsigned maxThreadsOf(const llvm::Function &Kernel);

} // namespace gpucc::hip

#endif
