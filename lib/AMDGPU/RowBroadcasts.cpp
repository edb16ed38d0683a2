// RDNA lost the two forms of DPP that broadcast from one row of 16 lanes to the
// next. Libraries use them on each GPU that they do not know.
//
// Needs nothing. Leaves reads of single lanes in their place, from gfx10 on.

#include "gpucc/AMDGPU/Backend.h"
#include "gpucc/Transforms/Utils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;

namespace gpucc::amdgpu {

static constexpr uint64_t FromLane15 = 0x142, FromLane31 = 0x143;

static void replaceBroadcast(IntrinsicInst &Move) {
  auto Setting = [&](unsigned Index) {
    return cast<ConstantInt>(Move.getArgOperand(Index))->getZExtValue();
  };
  uint64_t Control = Setting(2);
  if (Control != FromLane15 && Control != FromLane31)
    return;
  IRBuilder<> B(&Move);
  Value *Old = Move.getArgOperand(0), *Lane = B.getInt32(0);
  for (auto Half : {Intrinsic::amdgcn_mbcnt_lo, Intrinsic::amdgcn_mbcnt_hi})
    Lane = B.CreateIntrinsic(Half, {}, {B.getInt32(-1), Lane});

  // A lane with no source may be given zero.
  Value *Moved =
      Setting(5) ? Constant::getNullValue(Move.getType()) : B.CreateFreeze(Old);
  for (unsigned First : {16, 32, 48})
    if (Control == FromLane15 || First == 32)
      Moved = B.CreateSelect(
          B.CreateICmpUGE(Lane, B.getInt32(First)),
          B.CreateIntrinsic(Intrinsic::amdgcn_readlane, Move.getType(),
                            {Move.getArgOperand(1), B.getInt32(First - 1)}),
          Moved);

  // One mask chooses rows, and one groups of four lanes in each.
  uint64_t Written = 0;
  for (unsigned I = 0; I < 64; ++I)
    Written |= (Setting(3) >> I / 16 & Setting(4) >> I / 4 % 4 & 1) << I;
  if (~Written)
    Moved = B.CreateSelect(
        B.CreateTrunc(B.CreateLShr(B.getInt64(Written),
                                   B.CreateZExt(Lane, B.getInt64Ty())),
                      B.getInt1Ty()),
        Moved, B.CreateFreeze(Old));
  replaceAndErase(Move, Moved);
}

PreservedAnalyses ReplaceRowBroadcastsPass::run(Module &M,
                                                ModuleAnalysisManager &) {
  if (AMDGPU::getIsaVersion(On.Machine.getTargetCPU()).Major < 10)
    return PreservedAnalyses::all();
  for (Function &F : M)
    if (F.getIntrinsicID() == Intrinsic::amdgcn_update_dpp)
      for (User *Call : make_early_inc_range(F.users()))
        replaceBroadcast(cast<IntrinsicInst>(*Call));
  return PreservedAnalyses::none();
}

} // namespace gpucc::amdgpu
