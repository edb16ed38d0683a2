// The walk over a signature, and the rules that all targets share.

#include "gpucc/CodeGen/ABIInfo.h"
#include "TypeQueries.h"
#include "gpucc/CodeGen/ClangVersion.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "llvm/IR/DataLayout.h"

using namespace clang;

namespace gpucc {

uint64_t TypeContext::bytes(QualType T) const {
  return AST.getTypeSizeInChars(T).getQuantity();
}

llvm::Type *TypeContext::memoryType(QualType T) const {
  return CodeGen::convertTypeForMemory(CGM, T);
}

llvm::Type *TypeContext::valueType(QualType T) const {
  if (T->isIntegralOrEnumerationType())
    return llvm::IntegerType::get(LLVM, AST.getIntWidth(T));
  if (T->isExtVectorBoolType())
    return llvm::FixedVectorType::get(
        llvm::Type::getInt1Ty(LLVM), T->castAs<VectorType>()->getNumElements());
  if (const auto *Matrix = T->getAs<ConstantMatrixType>())
    return llvm::FixedVectorType::get(valueType(Matrix->getElementType()),
                                      Matrix->getNumElementsFlattened());
  return memoryType(T);
}

std::optional<Signature> Signature::of(const FunctionDecl &Function) {
  if (Function.isInvalidDecl() || Function.isDependentContext() ||
      Function.getReturnType()->isUndeducedType())
    return std::nullopt;
  ASTContext &AST = Function.getASTContext();
  Signature S;
  S.IsKernel = Function.hasAttr<this_clang::KernelAttr>() ||
               Function.hasAttr<CUDAGlobalAttr>();
  S.Result =
      AST.getCanonicalType(Function.getReturnType()).getUnqualifiedType();
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->isImplicitObjectMemberFunction())
    S.Arguments.push_back(AST.getCanonicalParamType(Method->getThisType()));
  for (const ParmVarDecl *Parameter : Function.parameters())
    S.Arguments.push_back(AST.getCanonicalParamType(Parameter->getType()));
  S.NumFixed = S.Arguments.size();

  auto IsIncomplete = [](QualType T) {
    return !T->isVoidType() && T->isIncompleteType();
  };
  if (IsIncomplete(S.Result) || llvm::any_of(S.Arguments, IsIncomplete))
    return std::nullopt;
  return S;
}

std::unique_ptr<ABIInfo> ABIInfo::create(const TypeContext &Types,
                                         ABIMode Mode) {
  const llvm::Triple &Target = Types.AST.getTargetInfo().getTriple();
  if (Target.isAMDGCN())
    return createAMDGPUABIInfo(Types, Mode);
  // AMD's flavour of SPIR-V has conventions of its own.
  if (Target.isSPIRV() && !Target.isSPIRVLogical() &&
      Target.getVendor() != llvm::Triple::AMD)
    return createSPIRVABIInfo(Types, Mode);
  return nullptr;
}

/// A transparent union is passed as its first member.
static QualType seeThrough(QualType T) {
  const RecordType *Union = T->getAsUnionType();
  if (Union && Union->getDecl()->hasAttr<TransparentUnionAttr>() &&
      !Union->getDecl()->field_empty())
    return Union->getDecl()->field_begin()->getType();
  return T;
}

Lowering ABIInfo::classify(const Signature &S) const {
  Lowering L = {S.Result->isVoidType()
                    ? Passing{ABIArgInfo::getIgnore(), Rule::Void}
                    : classifyResult(S.Result)};
  // Clang 21 has moved HIP's results to private memory, but gpucc's own modes
  // are the same in each Clang.
  if (ABIArgInfo &Result = L.Result.Info; Mode != ABIMode::Clang &&
                                          Result.isIndirect() &&
                                          !Types.AST.getLangOpts().OpenCL)
    Result =
        this_clang::indirect(Result.getIndirectAlign(),
                             Types.AST.getTargetAddressSpace(LangAS::Default),
                             Result.getIndirectByVal());
  unsigned UsedRegisters = 0;
  for (auto [Index, Declared] : llvm::enumerate(S.Arguments)) {
    QualType T = seeThrough(Declared);
    Passing P = S.IsKernel
                    ? classifyKernelArgument(T)
                    : classifyArgument(T, Index >= S.NumFixed, UsedRegisters);
    // Clang 19 would mark the union itself as extended, which is not valid IR.
    if (T != Declared && P.Info.isExtend() &&
        (Mode != ABIMode::Clang || this_clang::ExtendsTheMember))
      P.Info.setCoerceToType(Types.valueType(T));
    L.Arguments.push_back(P);
  }
  return L;
}

Passing ABIInfo::scalar(QualType T) const {
  if (const auto *Enum = T->getAs<EnumType>())
    T = Enum->getDecl()->getIntegerType();
  const ASTContext &AST = Types.AST;
  bool IsNarrow = AST.isPromotableIntegerType(T);
  if (const auto *BitInt = T->getAs<BitIntType>()) {
    // Clang's SPIR-V has no __int128, although the hook lets HIP use it.
    bool HasInt128 = AST.getTargetInfo().hasInt128Type() &&
                     !AST.getTargetInfo().getTriple().isSPIRV();
    if (BitInt->getNumBits() >
        AST.getTypeSize(HasInt128 ? AST.Int128Ty : AST.LongLongTy))
      return inMemory(T, Rule::WideBitInt);
    IsNarrow = BitInt->getNumBits() < AST.getIntWidth(AST.IntTy);
  }
  if (IsNarrow)
    return {ABIArgInfo::getExtend(T), Rule::Promoted};
  return {ABIArgInfo::getDirect(), Rule::Scalar};
}

Passing ABIInfo::inMemory(QualType T, Rule Why) const {
  return {this_clang::indirect(Types.AST.getTypeAlignInChars(T),
                               Types.Layout.getAllocaAddrSpace(),
                               /*ByValue=*/true),
          Why};
}

Passing ABIInfo::nonTrivial(QualType T) const {
  return {this_clang::indirect(Types.AST.getTypeAlignInChars(T),
                               Types.Layout.getAllocaAddrSpace(),
                               /*ByValue=*/false),
          Rule::NonTrivial};
}

Passing ABIInfo::asWords(QualType T, Rule Why) const {
  return {ABIArgInfo::getDirect(llvm::ArrayType::get(
              llvm::Type::getInt32Ty(Types.LLVM), wordsIn(Types, T))),
          Why};
}

llvm::Type *ABIInfo::globalPointerFor(QualType T) const {
  const ASTContext &AST = Types.AST;
  if (!AST.getLangOpts().CUDA)
    return nullptr;
  auto *Pointer = dyn_cast<llvm::PointerType>(Types.valueType(T));
  if (!Pointer ||
      Pointer->getAddressSpace() != AST.getTargetAddressSpace(LangAS::Default))
    return nullptr;
  return llvm::PointerType::get(Types.LLVM,
                                AST.getTargetAddressSpace(LangAS::cuda_device));
}

} // namespace gpucc
