// A shader has no pointers, so each becomes two integers: the number of the
// region that it points into, and an offset in bytes.
//
// Casts then cost nothing, and arithmetic, comparison and choice are those of
// integers. Most pointers can only be into one region, and their number is
// never read. Where a pointer is stored or converted, the two are packed into
// one, with the identity that the host gives a buffer in place of its number.
//
// For the HIP runtime, all global memory is one region, and a pointer into it
// is a device address. The other regions have numbers that no address has as
// its high half, so the packed form is the pointer that the host knows.

#ifndef GPUCC_LIB_VULKAN_MEMORY_POINTERS_H
#define GPUCC_LIB_VULKAN_MEMORY_POINTERS_H

#include "../Shader.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/ValueHandle.h"

namespace gpucc::vulkan {

/// One buffer or variable, as one function sees it.
struct Region {
  enum { Buffer, PlainData, Local, Private, Table, Physical, Hidden } Kind;
  /// The argument, the alloca or the global. Null for physical memory.
  llvm::Value *Origin;
  /// Never zero, which is the null pointer's, but for physical memory.
  uint32_t Number;
  /// In bytes, or zero where the host chooses.
  uint64_t Size = 0;
  /// Null unless it is an argument.
  const Parameter *Argument = nullptr;
  /// Its address is stored, or converted to an integer.
  bool Escapes = false;
  /// The function stores a pointer in it.
  bool HoldsPointers = false;

  unsigned addressSpace() const;
  bool isWritable() const { return Kind != PlainData && Kind != Table; }
};

/// An integer that has only the lowest bits of an offset, and no region.
inline bool takesOnlyAlignment(const llvm::Instruction &I) {
  return llvm::isa<llvm::PtrToIntInst>(I) && I.getType()->isIntegerTy(8);
}

using Regions = llvm::SmallSetVector<Region *, 2>;

/// Each follows its value, which may be a load or a cast that is replaced.
struct Address {
  llvm::WeakTrackingVH Number, Offset;
  /// The packed form, where there is physical memory.
  llvm::WeakTrackingVH Bits;
};

class Pointers {
public:
  /// Loads the kernel's plain data, splits the accesses, and computes the
  /// address of every pointer. Leaves the loads, stores and atomics.
  Pointers(Shader &S, llvm::Function &F);

  Address addressOf(llvm::Value *Pointer);
  /// Where \p Pointer may point. Nothing, after an error at \p User, if that
  /// cannot be told.
  std::optional<Regions> targetsOf(llvm::Value *Pointer,
                                   const llvm::Instruction &User);
  /// The bytes of a table, whose pointers are packed.
  std::string contentsOf(const Region &Table);
  /// Once nothing uses them.
  void erasePointers();

  std::deque<Region> All;

private:
  struct Origins {
    Regions Known;
    /// The host, or an earlier launch, may have made the pointer.
    bool IsForeign = false;
    /// It has been packed, and there is more than one region to unpack it to.
    bool IsAmbiguous = false;
  };

  void addArguments(Kernel &K);
  void
  addArgumentBlock(Kernel &K,
                   const llvm::SmallPtrSetImpl<const llvm::Value *> &Scattered);
  uint32_t nextNumber() const;
  Address startOf(const Region &R, llvm::Value *Origin = nullptr) const;
  void keepIdentitiesApart(llvm::AllocaInst &Slot);
  Region *regionOf(llvm::Value *Origin);
  void addEscapes(llvm::Constant *Initializer);
  void findEscapes();
  void poolEscapes();
  Origins originsOf(llvm::Value *Pointer);
  void traceInteger(llvm::Value *Pointer, Origins &Found);

  llvm::Value *identityOf(llvm::IRBuilderBase &B, const Region &R);
  llvm::Value *identify(llvm::IRBuilderBase &B, llvm::Value *Pointer);
  llvm::Value *pack(llvm::IRBuilderBase &B, llvm::Value *Pointer);
  Address unpack(llvm::IRBuilderBase &B, llvm::Value *Packed,
                 llvm::Value *Pointer);
  Address compute(llvm::Instruction &Pointer);
  llvm::Value *compare(llvm::ICmpInst &Compare);
  void replaceUse(llvm::Instruction &User);
  void store(llvm::Constant *Value, uint64_t Offset, std::string &Bytes);

  Shader &S;
  llvm::Function &F;
  Kernel *Own;
  const llvm::DataLayout &Layout;
  llvm::IntegerType *Packed;
  /// The packed form is the offset, plus the number shifted by this.
  unsigned OffsetBits;
  bool HasHostPointers = false;
  Region *Physical = nullptr;
  llvm::DenseMap<llvm::Value *, Region *> ByOrigin;
  /// Where each variable or table of a pool lies in it.
  llvm::DenseMap<llvm::Value *, uint64_t> Starts;
  llvm::DenseMap<llvm::Value *, Address> Addresses;
  llvm::DenseMap<llvm::Value *, Origins> Unpacked;
  /// By a pointer from an array that has its identities apart.
  llvm::DenseMap<llvm::Value *, llvm::Value *> StoredIdentities;
  /// The casts that stand for the identity of a pointer, and not for its bits.
  llvm::DenseSet<llvm::Value *> IdentityCasts;
  std::vector<llvm::Instruction *> Replaced;
};

} // namespace gpucc::vulkan

#endif
