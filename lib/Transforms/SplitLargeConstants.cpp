// Cuts the arrays of a large initialiser into rows.
//
// A SPIR-V instruction has at most 65,535 words, and a constant array is one
// instruction with a word for each element. An array of rows, followed by the
// elements that fill no row, has the same bytes, and pointers have no type that
// would have to change with it.
//
// Needs nothing. Leaves no initialiser with an array that is too long.

#include "gpucc/Transforms/Passes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {

/// The instruction's opcode, type and result take a word each.
constexpr uint64_t MaxElements = 65535 - 3;
constexpr uint64_t RowLength = 1 << 15;

/// \p T itself if it holds no long array.
static Type *withRows(Type *T) {
  if (auto *Struct = dyn_cast<StructType>(T)) {
    SmallVector<Type *> Members(map_range(Struct->elements(), withRows));
    return equal(Members, Struct->elements())
               ? T
               : StructType::get(T->getContext(), Members, Struct->isPacked());
  }
  if (!T->isArrayTy())
    return T;
  Type *Element = withRows(T->getArrayElementType());
  uint64_t Count = T->getArrayNumElements();
  if (Count <= MaxElements)
    return ArrayType::get(Element, Count);
  Type *Rows =
      ArrayType::get(ArrayType::get(Element, RowLength), Count / RowLength);
  return Count % RowLength
             ? StructType::get(Rows, ArrayType::get(Element, Count % RowLength))
             : Rows;
}

static Constant *withRows(Constant *C) {
  Type *Old = C->getType(), *New = withRows(Old);
  if (New == Old)
    return C;
  if (C->isNullValue())
    return Constant::getNullValue(New);
  if (isa<UndefValue>(C))
    return UndefValue::get(New);

  std::vector<Constant *> Parts;
  while (Constant *Part = C->getAggregateElement(Parts.size()))
    Parts.push_back(withRows(Part));
  if (Old->isStructTy())
    return ConstantStruct::get(cast<StructType>(New), Parts);
  auto ArrayOf = [](ArrayRef<Constant *> Elements) {
    return ConstantArray::get(
        ArrayType::get(Elements[0]->getType(), Elements.size()), Elements);
  };
  if (Parts.size() <= MaxElements)
    return ArrayOf(Parts);

  SmallVector<Constant *> Rows;
  ArrayRef<Constant *> Rest = Parts;
  for (; Rest.size() >= RowLength; Rest = Rest.drop_front(RowLength))
    Rows.push_back(ArrayOf(Rest.take_front(RowLength)));
  return Rest.empty() ? ArrayOf(Rows)
                      : ConstantStruct::getAnon({ArrayOf(Rows), ArrayOf(Rest)});
}

PreservedAnalyses SplitLargeConstantsPass::run(Module &M,
                                               ModuleAnalysisManager &) {
  for (GlobalVariable &Old : make_early_inc_range(M.globals())) {
    if (!Old.hasInitializer() || Old.getInitializer()->isNullValue() ||
        isa<UndefValue>(Old.getInitializer()))
      continue;
    Constant *Split = withRows(Old.getInitializer());
    if (Split == Old.getInitializer())
      continue;
    auto *New = new GlobalVariable(
        M, Split->getType(), Old.isConstant(), Old.getLinkage(), Split, "",
        &Old, Old.getThreadLocalMode(), Old.getAddressSpace());
    New->copyAttributesFrom(&Old);
    New->copyMetadata(&Old, 0);
    New->takeName(&Old);
    Old.replaceAllUsesWith(New);
    Old.eraseFromParent();
  }
  return PreservedAnalyses::none();
}

} // namespace gpucc
