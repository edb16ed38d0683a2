#include "gpucc/Builtins/CLibrary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

/// A letter for the result and for each parameter: the float type, int, long,
/// and in upper case a pointer to one of those.
constexpr struct {
  StringLiteral Shape, Names;
} Families[] = {
    {"ff", "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp "
           "exp10 exp2 expm1 fabs floor lgamma log log10 log1p log2 logb rint "
           "round sin sinh sqrt tan tanh tgamma trunc"},
    {"fff", "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"},
    {"ffff", "fma"},
    {"if", "ilogb"},
    {"ffi", "ldexp scalbn"},
    {"ffl", "scalbln"},
    {"ffF", "modf"},
    {"ffI", "frexp"},
    {"fffI", "remquo"}};

struct LibmFunction {
  StringRef Builtin, Shape;
  Type *Real;

  /// Of a letter of the shape, or of what it points to.
  Type *typeOf(char Letter) const {
    return toLower(Letter) == 'f'
               ? Real
               : Type::getIntNTy(Real->getContext(), Letter == 'l' ? 64 : 32);
  }
  bool fits(const FunctionType &Declared) const {
    return !Declared.isVarArg() &&
           std::equal(Shape.begin(), Shape.end(), Declared.subtype_begin(),
                      Declared.subtype_end(), [&](char Letter, Type *T) {
                        return isUpper(Letter) ? T->isPointerTy()
                                               : T == typeOf(Letter);
                      });
  }
};

} // namespace

void unmanglePrintf(Module &M) {
  // The constant address space is 2 in SPIR-V, and 4 on AMDGPU.
  for (StringRef Symbol : {"_Z6printfPU3AS2Kcz", "_Z6printfPU3AS4Kcz"}) {
    Function *Mangled = M.getFunction(Symbol);
    if (!Mangled || !Mangled->isDeclaration())
      continue;
    if (Function *Plain = M.getFunction("printf")) {
      Mangled->replaceAllUsesWith(Plain);
      Mangled->eraseFromParent();
    } else {
      Mangled->setName("printf");
    }
  }
}

static std::optional<LibmFunction> findInLibm(const Function &F) {
  if (!F.isDeclaration() || F.arg_empty())
    return std::nullopt;
  StringRef Name = F.getName();
  Type *Real = F.getArg(0)->getType();
  if (Real->isFloatTy() ? !Name.consume_back("f") : !Real->isDoubleTy())
    return std::nullopt;
  for (const auto &Family : Families)
    if (is_contained(split(Family.Names, ' '), Name)) {
      LibmFunction Found = {Name.starts_with("scalb") ? "ldexp" : Name,
                            Family.Shape, Real};
      if (Found.fits(*F.getFunctionType()))
        return Found;
    }
  return std::nullopt;
}

/// A second result goes to private memory, for which every target has the
/// overload.
static std::string symbolOf(const LibmFunction &Libm, const Module &M) {
  std::string Symbol = ("_Z" + Twine(Libm.Builtin.size()) + Libm.Builtin).str();
  unsigned Private = M.getDataLayout().getAllocaAddrSpace();
  for (char Letter : Libm.Shape.drop_front()) {
    if (isUpper(Letter))
      Symbol += Private ? "PU3AS" + std::to_string(Private) : "P";
    Symbol += toLower(Letter) != 'f' ? 'i' : Libm.Real->isFloatTy() ? 'f' : 'd';
  }
  return Symbol;
}

static void callBuiltin(CallInst &Call, const LibmFunction &Libm,
                        StringRef Symbol) {
  IRBuilder<> B(&Call);
  SmallVector<Value *, 3> Arguments(Call.args());
  Value *&Last = Arguments.back();
  AllocaInst *Second = nullptr;
  if (isUpper(Libm.Shape.back())) {
    BasicBlock &Entry = Call.getFunction()->front();
    Last = Second = IRBuilder<>(&Entry, Entry.begin())
                        .CreateAlloca(Libm.typeOf(Libm.Shape.back()));
  } else if (Libm.Shape.back() == 'l') {
    Last =
        B.CreateBinaryIntrinsic(Intrinsic::smin, Last, B.getInt64(INT32_MAX));
    Last =
        B.CreateBinaryIntrinsic(Intrinsic::smax, Last, B.getInt64(INT32_MIN));
    Last = B.CreateTrunc(Last, B.getInt32Ty());
  }

  SmallVector<Type *, 3> Types(
      map_range(Arguments, std::mem_fn(&Value::getType)));
  FunctionCallee Callee = Call.getModule()->getOrInsertFunction(
      Symbol, FunctionType::get(Call.getType(), Types, /*isVarArg=*/false));
  cast<Function>(Callee.getCallee())->setCallingConv(Call.getCallingConv());
  CallInst *New = B.CreateCall(Callee, Arguments);
  New->setCallingConv(Call.getCallingConv());
  if (Second)
    B.CreateStore(B.CreateLoad(Second->getAllocatedType(), Second),
                  Call.getArgOperand(Call.arg_size() - 1));
  Call.replaceAllUsesWith(New);
  Call.eraseFromParent();
}

void callBuiltinsForLibm(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    std::optional<LibmFunction> Libm = findInLibm(F);
    if (!Libm)
      continue;
    // A program's own overload of that name is not the built-in.
    std::string Symbol = symbolOf(*Libm, M);
    if (const GlobalValue *Own = M.getNamedValue(Symbol);
        Own && !(isa<Function>(Own) && Own->isDeclaration()))
      continue;
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledFunction() == &F)
        callBuiltin(*Call, *Libm, Symbol);
    if (F.use_empty())
      F.eraseFromParent();
  }
}

} // namespace gpucc
