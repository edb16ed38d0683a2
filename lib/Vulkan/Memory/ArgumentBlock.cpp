// Gives a kernel of a HIP program its arguments, from the one block of bytes
// that gpucc/Offload/ShaderABI.h describes.

#include "Pointers.h"
#include "gpucc/Transforms/Utils.h"

using namespace llvm;

namespace gpucc::vulkan {

using offload::PushConstants;

void Pointers::addArgumentBlock(
    Kernel &K, const SmallPtrSetImpl<const Value *> &Scattered) {
  IRBuilder<> B(&*F.getEntryBlock().getFirstInsertionPt());
  constexpr Align Start = Align::Constant<sizeof(uint64_t)>();
  Value *Block = B.CreatePtrAdd(&S.pushConstants(),
                                B.getInt32(offsetof(PushConstants, Arguments)));
  if (!offload::fitsInPushConstants(K.Launch->ArgumentBytes))
    Block = B.CreateIntToPtr(B.CreateAlignedLoad(B.getInt64Ty(), Block, Start),
                             B.getPtrTy(GlobalSpace));

  auto Take = [&](Argument &A, uint64_t Offset) {
    if (A.use_empty())
      return;
    Value *Place = B.CreatePtrAdd(Block, B.getInt32(Offset));
    Align Known = commonAlignment(Start, Offset);
    if (!A.hasByValAttr())
      return A.replaceAllUsesWith(
          B.CreateAlignedLoad(A.getType(), Place, Known));
    if (A.onlyReadsMemory() && A.hasNoCaptureAttr() && !Scattered.contains(&A))
      return A.replaceAllUsesWith(B.CreateAddrSpaceCast(Place, A.getType()));
    uint64_t Size = Layout.getTypeAllocSize(A.getParamByValType());
    Value *Copy = B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Size));
    B.CreateMemCpy(Copy, Known, Place, Known, Size);
    A.replaceAllUsesWith(Copy);
  };
  for (auto [P, A] : zip(K.Interface->Arguments, K.Arguments))
    if (A)
      Take(*A, P.Offset);

  uint64_t Offset = K.Launch->HiddenOffset;
  for (auto [Kind, A] :
       zip(K.Launch->Hidden,
           drop_begin(F.args(), F.arg_size() - K.Launch->Hidden.size())))
    if (Kind == offload::HiddenArgument::SharedMemory)
      ByOrigin[&A] = &All.emplace_back(Region{Region::Local, &A, nextNumber()});
    else
      Take(A, std::exchange(Offset, Offset + sizeof(uint64_t)));
}

} // namespace gpucc::vulkan
