// Finds out which accesses of a kernel pass values between the lanes of a warp.

#ifndef GPUCC_LIB_TRANSFORMS_HIP_REHEARSAL_H
#define GPUCC_LIB_TRANSFORMS_HIP_REHEARSAL_H

#include "ControlFlow.h"
#include "llvm/ADT/MapVector.h"
#include <array>

namespace gpucc::hip {

inline constexpr unsigned MaxLanes = 64;
/// A bit, or a value, for each lane of a warp.
using Lanes = uint64_t;
using Words = std::array<uint64_t, MaxLanes>;

inline auto each(Lanes Set) {
  llvm::SmallVector<unsigned, MaxLanes> Numbers;
  for (; Set; Set &= Set - 1)
    Numbers.push_back(llvm::countr_zero(Set));
  return Numbers;
}

/// An address is the number of an object, and an offset of so many bits.
inline constexpr unsigned OffsetBits = 40;

/// An address that a DenseMap can hold, which keeps the highest for itself.
inline uint64_t keyOf(uint64_t Address) { return Address & INT64_MAX; }

/// The earlier access and the later one.
using Crossing = std::pair<llvm::Instruction *, llvm::Instruction *>;

/// How likely it is that a kernel is meant for some inputs.
enum class Inputs {
  /// Numbers are beyond any block's size, and powers of two.
  Ordinary,
  /// They are as large, and odd.
  Odd,
  /// They are so small that arrays which the host keeps apart may overlap.
  Small
};

/// Notes what the lanes of a warp read and write between two barriers, and
/// where one of them touches what another has.
class Ledger {
public:
  explicit Ledger(unsigned Granule) : Granule(Granule) {}

  struct Access {
    llvm::Instruction *By;
    Lanes Active;
    const Words &Addresses;
    uint64_t Bytes;
    bool IsShared;
  };
  void load(const Access &A);
  void store(const Access &A, const Words &Values);
  void barrier() { Cells.clear(); }
  void fence() { FencedAt = ++Clock; }
  /// These lanes have taken a lock, and so come after all that went before.
  void acquire(Lanes Owners);
  /// These lanes were let out of a wait, although nothing had ended it.
  void abandon(Lanes Waiting, const Words &Addresses);
  /// For every store, tracked or not.
  void signal(Lanes Storing, const Words &Addresses);

  void finishRun(Inputs Kind);
  /// Over all runs.
  llvm::SetVector<Crossing> crossings() const;
  bool hasSeen(const llvm::Instruction *I) const { return Seen.contains(I); }

private:
  struct Touch {
    llvm::Instruction *By = nullptr;
    Lanes Active = 0;
    unsigned Time = 0;
  };
  struct Cell {
    Touch Store;
    uint64_t Value = 0;
    /// All lanes of the store have given the same value.
    bool IsAgreed = true;
    llvm::SmallVector<Touch, 1> Loads;
  };
  struct Evidence {
    unsigned Time;
    uint64_t Object;
    bool IsShared;
    /// The program has asked for an order, by volatile or by a fence.
    bool IsMeant;
  };
  void cross(const Touch &Earlier, const Access &Later, unsigned Lane);
  void overwrite(Cell &C, const Access &A, unsigned Lane, uint64_t Value);
  template <typename Visit> void forEachCell(const Access &A, Visit Each);

  /// No access starts or ends within so many bytes.
  unsigned Granule;
  unsigned Clock = 0, FencedAt = 0;
  std::array<unsigned, MaxLanes> AcquiredAt = {};
  llvm::DenseMap<uint64_t, Cell> Cells;
  llvm::DenseMap<uint64_t, Touch> Abandoned;
  /// The objects in which two lanes have stored different values at one
  /// address.
  llvm::DenseSet<uint64_t> Clashes;
  llvm::MapVector<Crossing, Evidence> OfThisRun;

  llvm::SetVector<Crossing> Found;
  /// What the program keeps in order by waiting.
  llvm::DenseSet<Crossing> Ordered;
  llvm::DenseSet<const llvm::Instruction *> Seen;
  /// Loads that only look ahead for an atomic of the same lane.
  llvm::DenseSet<const llvm::Instruction *> Peeks;
};

/// Runs a warp of \p Kernel on several inputs, and enters the accesses that are
/// \p Tracked in \p Notes.
void rehearse(llvm::Function &Kernel, const Shape &Blocks,
              const llvm::DenseSet<llvm::Instruction *> &Tracked,
              unsigned WarpSize, Ledger &Notes);

} // namespace gpucc::hip

#endif
