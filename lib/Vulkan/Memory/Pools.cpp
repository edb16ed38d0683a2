// A pointer that has been in memory may be to any variable whose address has
// escaped, and each access through it has a branch for each. With classes,
// those are all objects and all their virtual tables. So such variables become
// parts of one region, and such tables of another.

#include "Pointers.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc::vulkan {

/// A large table would be copied for each kernel, and its elements narrowed.
constexpr uint64_t MaxPooledBytes = 1024;

static Value *joinVariables(Function &F, uint64_t Size) {
  IRBuilder<> B(&F.getEntryBlock().front());
  return B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Size), nullptr, "pool");
}

static Value *joinTables(Module &M, ArrayRef<Region *> Tables,
                         const DenseMap<Value *, uint64_t> &Starts) {
  SmallVector<Constant *> Parts;
  uint64_t End = 0;
  for (const Region *R : Tables) {
    Parts.push_back(Constant::getNullValue(ArrayType::get(
        Type::getInt8Ty(M.getContext()), Starts.at(R->Origin) - End)));
    Parts.push_back(cast<GlobalVariable>(R->Origin)->getInitializer());
    End = Starts.at(R->Origin) + R->Size;
  }
  Constant *All = ConstantStruct::getAnon(Parts, /*Packed=*/true);
  return new GlobalVariable(M, All->getType(), /*isConstant=*/true,
                            GlobalValue::PrivateLinkage, All, "tables", nullptr,
                            GlobalValue::NotThreadLocal,
                            Tables[0]->addressSpace());
}

static Align alignmentOf(const Region &R, const DataLayout &Layout) {
  return std::max(R.Origin->getPointerAlignment(Layout), Align(16));
}

void Pointers::poolEscapes() {
  MapVector<std::pair<unsigned, unsigned>, SmallVector<Region *>> Groups;
  for (Region &R : All) {
    const auto *Global = dyn_cast_or_null<GlobalVariable>(R.Origin);
    bool IsSmallTable = R.Kind == Region::Table && Global->isConstant() &&
                        Global->hasInitializer() && R.Size <= MaxPooledBytes;
    if (R.Escapes && (R.Kind == Region::Private || IsSmallTable))
      Groups[{R.Kind, R.addressSpace()}].push_back(&R);
  }
  for (ArrayRef<Region *> Members : make_second_range(Groups)) {
    if (Members.size() < 2)
      continue;
    Region &Pool =
        All.emplace_back(Region{Members[0]->Kind, nullptr, nextNumber()});
    for (Region *R : Members) {
      Pool.Size = alignTo(Pool.Size, alignmentOf(*R, Layout));
      Starts[R->Origin] = Pool.Size;
      Pool.Size += R->Size;
      Pool.HoldsPointers |= R->HoldsPointers;
      Pool.Escapes = std::exchange(R->Escapes, false);
      ByOrigin[R->Origin] = &Pool;
    }
    Pool.Origin = Pool.Kind == Region::Private
                      ? joinVariables(F, Pool.Size)
                      : joinTables(*F.getParent(), Members, Starts);
    ByOrigin[Pool.Origin] = &Pool;
  }
}

} // namespace gpucc::vulkan
