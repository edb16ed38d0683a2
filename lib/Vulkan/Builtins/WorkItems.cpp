// Ids and sizes.

#include "Call.h"

using namespace llvm;
using spv::BuiltIn;

namespace gpucc::vulkan {

Value *readBuiltIn(BuiltinCall &C, BuiltIn Which, unsigned Lanes) {
  Type *T = C.B.getInt32Ty();
  // Each kernel has its own, since the validator's cost for a built-in grows
  // with the square of the number of entry points that list it.
  Variable *&V = C.S.Shared[{C.I.getFunction(), nullptr, uint32_t(Which)}];
  if (!V) {
    V = &C.S.addVariable(
        StorageClass::Input,
        spirv::operandRules(SPV_OPERAND_TYPE_BUILT_IN).nameOf(uint32_t(Which)),
        Lanes == 1 ? T : FixedVectorType::get(T, Lanes));
    V->BuiltIn = Which;
  }
  return C.S.call(C.B, {Op::OpLoad, {}, V}, Effects::None, V->Element, {});
}

/// With hardware warps, a block of any shape is a work-group of one dimension.
static Value *blockSize(BuiltinCall &C, unsigned Dimension) {
  Value *Size = C.S.readConstant(C.B, offload::WorkGroupSize + Dimension);
  if (!C.kernel().Launch->HasHardwareWarps)
    return Size;
  Value *IsFlat =
      C.B.CreateIsNotNull(C.S.readConstant(C.B, offload::HardwareWarps));
  return C.B.CreateSelect(
      IsFlat, C.S.readConstant(C.B, offload::BlockSize + Dimension), Size);
}

/// The HIP runtime may dispatch a grid in parts.
static Value *inGrid(BuiltinCall &C, StringRef Name, unsigned Dimension) {
  IRBuilder<> &B = C.B;
  auto Pushed = [&](size_t Offset) {
    return B.CreateLoad(B.getInt32Ty(), B.CreateConstGEP1_32(
                                            B.getInt8Ty(), &C.S.pushConstants(),
                                            Offset + 4 * size_t(Dimension)));
  };
  auto Read = [&](BuiltIn Which) {
    return B.CreateExtractElement(readBuiltIn(C, Which, 3), Dimension);
  };
  if (Name == "get_num_groups" || Name == "get_global_size") {
    Value *Blocks = Pushed(offsetof(offload::PushConstants, GridSize));
    return Name == "get_num_groups"
               ? Blocks
               : B.CreateMul(Blocks, blockSize(C, Dimension));
  }
  Value *Block = Read(BuiltIn::WorkgroupId);
  Block =
      B.CreateAdd(Block, Pushed(offsetof(offload::PushConstants, FirstBlock)));
  if (Name == "get_group_id")
    return Block;
  Value *First = B.CreateMul(Block, blockSize(C, Dimension));
  return B.CreateAdd(First, Read(BuiltIn::LocalInvocationId));
}

Value *localSize(BuiltinCall &C, unsigned Dimension) {
  if (C.S.HIP)
    return blockSize(C, Dimension);
  const std::vector<uint32_t> &Required = C.kernel().Interface->WorkGroupSize;
  return Required.empty()
             ? C.S.readConstant(C.B, C.kernel(), ConstantKind::WorkGroupSize,
                                Dimension)
             : C.B.getInt32(Required[Dimension]);
}

Value *localCount(BuiltinCall &C) {
  Value *Count = localSize(C, 0);
  for (unsigned I : {1, 2})
    Count = C.B.CreateMul(Count, localSize(C, I));
  return Count;
}

Value *localLinearId(BuiltinCall &C) {
  return readBuiltIn(C, BuiltIn::LocalInvocationIndex);
}

static Value *inDimension(BuiltinCall &C, StringRef Name, unsigned Dimension) {
  IRBuilder<> &B = C.B;
  auto Read = [&](BuiltIn Which) {
    return B.CreateExtractElement(readBuiltIn(C, Which, 3), Dimension);
  };
  auto Offset = [&] {
    return C.S.Opts.GlobalOffset
               ? C.S.readConstant(B, C.kernel(), ConstantKind::GlobalOffset,
                                  Dimension)
               : B.getInt32(0);
  };
  if (C.S.HIP && is_contained({"get_num_groups", "get_global_size",
                               "get_group_id", "get_global_id"},
                              Name))
    return inGrid(C, Name, Dimension);
  if (Name == "get_global_offset")
    return Offset();
  if (Name == "get_local_id" || Name == "get_group_id")
    return Read(Name == "get_local_id" ? BuiltIn::LocalInvocationId
                                       : BuiltIn::WorkgroupId);
  if (Name.ends_with("local_size"))
    return localSize(C, Dimension);
  Value *First = Read(Name == "get_global_id" ? BuiltIn::GlobalInvocationId
                                              : BuiltIn::NumWorkgroups);
  if (Name == "get_global_id")
    return B.CreateAdd(First, Offset());
  return Name == "get_num_groups" ? First
                                  : B.CreateMul(First, localSize(C, Dimension));
}

static Value *byDimension(BuiltinCall &C) {
  bool IsCount = C.Name.ends_with("size") || C.Name == "get_num_groups";
  Value *Result = C.B.getInt32(IsCount);
  for (unsigned I = 0; I < 3; ++I) {
    if (C.constant(0, I) != I)
      continue;
    Value *Own = inDimension(C, C.Name, I);
    Result = isa<ConstantInt>(C[0])
                 ? Own
                 : C.B.CreateSelect(C.B.CreateICmpEQ(C[0], C.B.getInt32(I)),
                                    Own, Result);
  }
  return Result;
}

static Value *globalLinearId(BuiltinCall &C) {
  IRBuilder<> &B = C.B;
  Value *Ids = readBuiltIn(C, BuiltIn::GlobalInvocationId, 3),
        *Linear = Constant::getNullValue(C.Result);
  for (unsigned I : {2, 1, 0}) {
    Linear = B.CreateMul(
        Linear, B.CreateZExt(inDimension(C, "get_global_size", I), C.Result));
    Linear = B.CreateAdd(
        Linear, B.CreateZExt(B.CreateExtractElement(Ids, I), C.Result));
  }
  return Linear;
}

/// Vulkan does not say how it fills its subgroups, so the members are counted,
/// where they are all still together.
static Value *subGroupSize(BuiltinCall &C) {
  IRBuilder<> B(
      &*C.I.getFunction()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  return C.S.call(
      B, {Op::OpGroupNonUniformIAdd, uint32_t(spv::GroupOperation::Reduce)},
      Effects::Convergent, B.getInt32Ty(),
      {B.getInt32(uint32_t(spv::Scope::Subgroup)), B.getInt32(1)});
}

Value *lowerWorkItem(BuiltinCall &C) {
  if (C.size() == 1)
    return C.B.CreateZExt(byDimension(C), C.Result);
  if (C.Name == "get_work_dim")
    return C.S.readConstant(C.B, C.kernel(), ConstantKind::WorkDimensions, 0);
  if (C.Name == "get_global_linear_id")
    return globalLinearId(C);
  if (C.Name == "get_sub_group_size")
    return subGroupSize(C);
  StringRef Name = StringRef(C.Info.Instruction).split(' ').second;
  BuiltIn Which = Name == "SubgroupMaxSize" ? BuiltIn::SubgroupSize
                  : Name == "NumEnqueuedSubgroups"
                      ? BuiltIn::NumSubgroups
                      : BuiltIn(spirv::operandRules(SPV_OPERAND_TYPE_BUILT_IN)
                                    .find(Name)
                                    ->Value);
  return C.B.CreateZExt(readBuiltIn(C, Which, lanesOf(C.Result)), C.Result);
}

} // namespace gpucc::vulkan
