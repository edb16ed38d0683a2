#include "gpucc/Transforms/Utils.h"
#include "gpucc/SPIRV/Environment.h"
#include "gpucc/Transforms/Passes.h"

using namespace llvm;

namespace gpucc {

static bool holdsLong(const Type *T) {
  return T->isIntegerTy(64) || any_of(T->subtypes(), holdsLong);
}

static bool takesLong(const Function &Kernel) {
  const MDNode *Types = Kernel.getMetadata("kernel_arg_base_type");
  return holdsLong(Kernel.getFunctionType()) ||
         (Types && any_of(Types->operands(), [](const MDOperand &Operand) {
            const auto *Name = dyn_cast_or_null<MDString>(Operand);
            return Name &&
                   is_contained({"long", "ulong"},
                                Name->getString().take_until([](char C) {
                                  return C == '*' || C == ' ';
                                }));
          }));
}

/// Two words are no substitute in a built-in or an atomic.
static bool needsLong(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    return Callee && Callee->isDeclaration() && !Callee->isIntrinsic() &&
           (holdsLong(I.getType()) || any_of(Call->args(), [](const Use &A) {
              return holdsLong(A->getType());
            }));
  }
  return I.isAtomic() &&
         holdsLong((isa<StoreInst>(I) ? I.getOperand(0) : &I)->getType());
}

/// Most such integers are not the source's: the optimiser widens sums, products
/// and copies, and Clang gathers bit-fields. A module that asks the device for
/// the type is left as it is, and is refused with the name of the feature.
void limitIntegers(Module &M, const spirv::TargetEnvironment &Target) {
  if (Target.allows(spirv::Capability::Int64) ||
      M.getDataLayout().getPointerSizeInBits() != 32 ||
      any_of(M, [](const Function &F) {
        return (isKernel(F) && takesLong(F)) ||
               any_of(instructions(F), needsLong);
      }))
    return;
  M.setDataLayout(M.getDataLayoutStr() + "-n8:16:32");
}

Function &moveBodyTo(Function &Old, FunctionType &Type) {
  Function *New = Function::Create(&Type, Old.getLinkage(), "");
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->begin(), &Old);
  return *New;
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
