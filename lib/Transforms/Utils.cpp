#include "gpucc/Transforms/Utils.h"
#include "gpucc/Transforms/Passes.h"

using namespace llvm;

namespace gpucc {

Function &moveBodyTo(Function &Old, FunctionType &Type) {
  Function *New = Function::Create(&Type, Old.getLinkage(), "");
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->begin(), &Old);
  return *New;
}

Function *withParameter(Function &Old, Type *Added) {
  SmallVector<Type *> Parameters(Old.getFunctionType()->params());
  Parameters.push_back(Added);
  Function &New = moveBodyTo(
      Old, *FunctionType::get(Old.getReturnType(), Parameters, false));
  for (auto [From, To] : zip(Old.args(), New.args())) {
    To.takeName(&From);
    From.replaceAllUsesWith(&To);
  }
  // What was inferred did not count on memory being reached through it.
  New.removeFnAttr(Attribute::Memory);
  return &New;
}

Value *callBuiltin(IRBuilderBase &B, StringRef Name,
                   ArrayRef<Value *> Arguments) {
  std::string Symbol = ("_Z" + Twine(Name.size()) + Name).str();
  SmallVector<Type *, 2> Types;
  for (Value *Argument : Arguments) {
    Type *T = Types.emplace_back(Argument->getType());
    // The Itanium codes, by the logarithm of the size in bytes.
    static constexpr StringLiteral Codes[2][4] = {{"c", "s", "i", "l"},
                                                  {"", "Dh", "f", "d"}};
    Symbol += Codes[T->isFloatingPointTy()]
                   [std::clamp(Log2_32(T->getScalarSizeInBits()), 3U, 6U) - 3];
  }
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      Symbol, FunctionType::get(Types[0], Types, false));
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

Value *forEachLane(IRBuilderBase &B, Value *V,
                   function_ref<Value *(Value *, unsigned)> Map) {
  auto *Vector = dyn_cast<FixedVectorType>(V->getType());
  if (!Vector)
    return Map(V, 0);
  Value *Result = PoisonValue::get(Vector);
  for (unsigned I = 0; I < Vector->getNumElements(); ++I)
    Result =
        B.CreateInsertElement(Result, Map(B.CreateExtractElement(V, I), I), I);
  return Result;
}

} // namespace gpucc
