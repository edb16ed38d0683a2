#include "gpucc/CodeGen/InterfaceBuilder.h"
#include "BindingAttribute.h"
#include "TypeQueries.h"
#include "TypeTable.h"
#include "gpucc/CodeGen/ClangVersion.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/CodeGenOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace gpucc {

static llvm::Type *directCarrier(const TypeContext &Types, QualType T,
                                 const ABIArgInfo &Info) {
  return Info.getCoerceToType() ? Info.getCoerceToType() : Types.valueType(T);
}

llvm::SmallVector<uint64_t> kernelArgumentOffsets(const TypeContext &Types,
                                                  const Signature &S,
                                                  const Lowering &L) {
  bool IsAMDGPU = Types.AST.getTargetInfo().getTriple().isAMDGCN();
  llvm::SmallVector<uint64_t> Offsets;
  uint64_t End = 0;
  for (auto [T, P] : llvm::zip(S.Arguments, L.Arguments)) {
    // The back end lays the segment out from the LLVM signature.
    uint64_t Align = Types.AST.getTypeAlignInChars(T).getQuantity();
    if (IsAMDGPU)
      Align =
          P.Info.isDirect()
              ? Types.Layout.getABITypeAlign(directCarrier(Types, T, P.Info))
                    .value()
              : P.Info.getIndirectAlign().getQuantity();
    Offsets.push_back(llvm::alignTo(End, Align));
    End = Offsets.back() + Types.bytes(T);
  }
  Offsets.push_back(End);
  return Offsets;
}

/// Prints a type by its structure, as names differ between modules.
static void print(llvm::Type *T, llvm::raw_ostream &OS) {
  if (auto *Struct = dyn_cast<llvm::StructType>(T)) {
    OS << (Struct->isPacked() ? "<{" : "{");
    llvm::interleaveComma(Struct->elements(), OS,
                          [&](llvm::Type *Member) { print(Member, OS); });
    OS << (Struct->isPacked() ? "}>" : "}");
  } else if (T->isArrayTy()) {
    OS << '[' << T->getArrayNumElements() << " x ";
    print(T->getArrayElementType(), OS);
    OS << ']';
  } else if (auto *Opaque = dyn_cast<llvm::TargetExtType>(T)) {
    OS << Opaque->getName();
  } else {
    T->print(OS);
  }
}

namespace {

class Builder {
public:
  explicit Builder(const ABIInfo &ABI)
      : ABI(ABI), Types(ABI.types()),
        Stock(ABIInfo::create(Types, ABIMode::Clang)),
        Table(Types.AST, Interface.Types) {
    const llvm::Triple &Target = Types.AST.getTargetInfo().getTriple();
    Interface.Target =
        Target.isAMDGCN() ? "amdgcn-amd-amdhsa" : Target.getArchName().str();
  }

  void add(const FunctionDecl &Function, const llvm::Function &IR);
  KernelInterface finish();

private:
  enum class Role { Result, Argument, KernelArgument };
  Parameter describe(QualType Written, QualType T, const Passing &P, Role As);
  bool isSame(QualType T, const ABIArgInfo &A, const ABIArgInfo &B) const;

  const ABIInfo &ABI;
  const TypeContext &Types;
  std::unique_ptr<ABIInfo> Stock;
  KernelInterface Interface;
  TypeTable Table;
};

} // namespace

static PassingKind kindOf(const ABIArgInfo &Info, bool IsResult) {
  if (Info.isIgnore())
    return PassingKind::Ignored;
  if (Info.isDirect())
    return PassingKind::Direct;
  if (Info.isExtend())
    return Info.isSignExt() ? PassingKind::SignExtended
                            : PassingKind::ZeroExtended;
  if (IsResult)
    return PassingKind::HiddenPointer;
  return Info.isIndirect() && Info.getIndirectByVal()
             ? PassingKind::ByValue
             : PassingKind::ByReference;
}

Parameter Builder::describe(QualType Written, QualType T, const Passing &P,
                            Role As) {
  Parameter Result;
  Result.TypeName = spelling(Written, Types.AST);
  Result.Type = Table.idOf(Written);
  Result.Passing = kindOf(P.Info, As == Role::Result);
  Result.Why = P.Why;
  if (P.Info.isIgnore())
    return Result;

  unsigned Space = P.Info.isIndirectAliased()
                       ? P.Info.getIndirectAddrSpace()
                       : Types.Layout.getAllocaAddrSpace();
  llvm::Type *Carrier = P.Info.canHaveCoerceToType()
                            ? directCarrier(Types, T, P.Info)
                            : llvm::PointerType::get(Types.LLVM, Space);
  llvm::raw_string_ostream OS(Result.Carrier);
  print(Carrier, OS);
  // The back end puts a by-value copy on the stack, with no pointer to it.
  if (Interface.isAMDGPU() && As != Role::KernelArgument &&
      Result.Passing != PassingKind::ByValue)
    Result.Registers = registersFor(Types, Carrier);
  return Result;
}

bool Builder::isSame(QualType T, const ABIArgInfo &A,
                     const ABIArgInfo &B) const {
  return A.getKind() == B.getKind() &&
         (!A.canHaveCoerceToType() ||
          directCarrier(Types, T, A) == directCarrier(Types, T, B));
}

void Builder::add(const FunctionDecl &Function, const llvm::Function &IR) {
  std::optional<Signature> S = Signature::of(Function);
  if (!S)
    return;
  Lowering L = ABI.classify(*S), ByClang = Stock->classify(*S);

  FunctionInterface &F = Interface.Functions.emplace_back();
  llvm::raw_string_ostream Name(F.Name);
  Function.getNameForDiagnostic(Name, spellingPolicy(Types.AST),
                                /*Qualified=*/true);
  F.Symbol = IR.getName();
  F.IsKernel = S->IsKernel;
  F.IsDefined = !IR.isDeclaration();
  F.IsExternal = !IR.hasLocalLinkage();
  F.Mode = ABI.mode();
  F.Result =
      describe(Function.getReturnType(), S->Result, L.Result, Role::Result);
  F.DiffersFromClang = !isSame(S->Result, L.Result.Info, ByClang.Result.Info);
  if (const auto *Size = Function.getAttr<ReqdWorkGroupSizeAttr>())
    F.WorkGroupSize = {this_clang::extent(Size->getXDim(), Types.AST),
                       this_clang::extent(Size->getYDim(), Types.AST),
                       this_clang::extent(Size->getZDim(), Types.AST)};

  size_t Implicit = S->Arguments.size() - Function.param_size();
  for (auto [Index, T] : llvm::enumerate(S->Arguments)) {
    const ParmVarDecl *Declared =
        Index < Implicit ? nullptr : Function.getParamDecl(Index - Implicit);
    Parameter &P = F.Arguments.emplace_back(
        describe(Declared ? Declared->getType() : T, T, L.Arguments[Index],
                 S->IsKernel ? Role::KernelArgument : Role::Argument));
    P.Name = Declared ? Declared->getName() : "this";
    if (S->IsKernel)
      P.Requested = requestedSlot(Function, Index);
    F.DiffersFromClang |=
        !isSame(T, L.Arguments[Index].Info, ByClang.Arguments[Index].Info);
  }
  if (S->IsKernel)
    for (auto [P, Offset] :
         llvm::zip(F.Arguments, kernelArgumentOffsets(Types, *S, L)))
      P.Offset = Offset;
}

KernelInterface Builder::finish() {
  Table.finish();
  return std::move(Interface);
}

/// Only later is it known if a device can give the size, and line tables have
/// no place for an attribute.
static void noteSubGroupSize(const FunctionDecl &Kernel, llvm::Function &IR) {
  const auto *Required = Kernel.getAttr<OpenCLIntelReqdSubGroupSizeAttr>();
  if (!Required)
    return;
  const SourceManager &Sources = Kernel.getASTContext().getSourceManager();
  PresumedLoc At = Sources.getPresumedLoc(Required->getLocation());
  if (At.isInvalid() ||
      At.getFileID() !=
          Sources.getPresumedLoc(Kernel.getLocation()).getFileID())
    return;
  auto Number = [&](unsigned N) {
    return llvm::ConstantAsMetadata::get(
        llvm::ConstantInt::get(llvm::Type::getInt32Ty(IR.getContext()), N));
  };
  IR.setMetadata("gpucc.sub_group_size_at",
                 llvm::MDNode::get(IR.getContext(), {Number(At.getLine()),
                                                     Number(At.getColumn())}));
}

static BuildOptions buildOptionsFor(const LangOptions &Language,
                                    const CodeGenOptions &Code) {
  BuildOptions Options;
  // Before OpenCL C 2.0, all work-groups are whole in any case.
  if (unsigned Version =
          Language.OpenCL ? Language.getOpenCLCompatibleVersion() : 300;
      Version >= 200) {
    Options.insert(Version >= 300 ? option::OpenCLC3 : option::OpenCLC2);
    if (Language.OffloadUniformBlock)
      Options.insert(option::WholeGroups);
  }
  if (Language.OpenCL ? Code.OpenCLCorrectlyRoundedDivSqrt
                      : Code.HIPCorrectlyRoundedDivSqrt)
    Options.insert(option::RoundCorrectly);
  return Options;
}

KernelInterface buildInterface(CodeGenerator &Generator, const ABIInfo &ABI,
                               const CodeGenOptions &Code) {
  const SourceManager &Sources = ABI.types().AST.getSourceManager();
  Builder B(ABI);
  for (llvm::Function &IR : *Generator.GetModule()) {
    const auto *Function = dyn_cast_or_null<FunctionDecl>(
        Generator.GetDeclForMangledName(IR.getName()));
    if (!Function || Function->isImplicit())
      continue;
    bool IsKernel = Function->hasAttr<this_clang::KernelAttr>() ||
                    Function->hasAttr<CUDAGlobalAttr>();
    // Such a kernel has its body in a second function.
    if (this_clang::SplitsKernels && IsKernel &&
        !llvm::is_contained(
            {llvm::CallingConv::AMDGPU_KERNEL, llvm::CallingConv::SPIR_KERNEL},
            IR.getCallingConv()))
      continue;
    if (IsKernel || !Sources.isInSystemHeader(Function->getLocation()))
      B.add(*Function, IR);
    noteSubGroupSize(*Function, IR);
  }
  KernelInterface Interface = B.finish();
  if (ABI.types().AST.getTargetInfo().getTriple().isSPIRV())
    Interface.Options = buildOptionsFor(ABI.types().AST.getLangOpts(), Code);
  return Interface;
}

} // namespace gpucc
