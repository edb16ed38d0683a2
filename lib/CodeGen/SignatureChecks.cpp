#include "SignatureChecks.h"
#include "BindingAttribute.h"
#include "gpucc/CodeGen/ClangVersion.h"
#include "gpucc/CodeGen/InterfaceBuilder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace clang;

namespace gpucc {
namespace {

/// What every OpenCL device has to accept, and what AMD's runtimes do.
constexpr uint64_t MaxOpenCLArgumentBytes = 1024, MaxAMDGPUArgumentBytes = 4096;

/// Finds the types within a kernel argument whose size OpenCL leaves open.
class PortabilityCheck {
public:
  PortabilityCheck(const ParmVarDecl &Parameter, const WarningPolicy &Warnings)
      : Parameter(Parameter), Warnings(Warnings),
        AST(Parameter.getASTContext()) {}

  void visit(QualType T, const FieldDecl *Field);

private:
  void warn(Warning Kind, StringRef Name, StringRef Advice,
            const FieldDecl *Field);

  const ParmVarDecl &Parameter;
  const WarningPolicy &Warnings;
  ASTContext &AST;
  llvm::SmallPtrSet<const RecordDecl *, 8> Seen;
};

} // namespace

void PortabilityCheck::warn(Warning Kind, StringRef Name, StringRef Advice,
                            const FieldDecl *Field) {
  if (Warnings.report(
          AST.getDiagnostics(), Kind, Parameter.getLocation(),
          "kernel argument '" + Parameter.getName() + "' holds a '" + Name +
              "', whose size may differ between the host and the device; use " +
              Advice) &&
      Field)
    report(AST.getDiagnostics(), DiagnosticsEngine::Note, Field->getLocation(),
           "member '" + Field->getName() + "' is declared here");
}

void PortabilityCheck::visit(QualType T, const FieldDecl *Field) {
  for (const auto *Alias = T->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>()) {
    StringRef Name = Alias->getDecl()->getName();
    if (llvm::is_contained({"size_t", "ptrdiff_t", "intptr_t", "uintptr_t"},
                           Name))
      return warn(Warning::KernelArgSizeT, Name, "an integer of a fixed size",
                  Field);
  }
  if (T->isBooleanType())
    return warn(Warning::KernelArgBool, "bool", "'uchar' or 'int'", Field);
  if (T->isPointerType() || T->isReferenceType())
    return visit(T->getPointeeType(), Field);
  if (const ArrayType *Array = AST.getAsArrayType(T))
    return visit(Array->getElementType(), Field);

  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record || !Record->getDefinition() || !Seen.insert(Record).second)
    return;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      visit(Base.getType(), Field);
  for (const FieldDecl *Member : Record->fields())
    visit(Member->getType(), Member);
}

static std::string lossOf(QualType T, const ASTContext &AST) {
  return "--abi=clang loses bytes of '" + spelling(T, AST) + "'";
}

static void checkLoss(const FunctionDecl &Function, const Lowering &L,
                      const WarningPolicy &Warnings) {
  ASTContext &AST = Function.getASTContext();
  auto Warn = [&](SourceLocation At, QualType T, const Twine &Role) {
    Warnings.report(AST.getDiagnostics(), Warning::LostBytes, At,
                    lossOf(T, AST) + " when it is " + Role + " '" +
                        Function.getNameAsString() +
                        "'; --abi=safe passes them all");
  };
  if (L.Result.LosesBytes)
    Warn(Function.getLocation(), Function.getReturnType(), "returned from");
  // The last ones are the declared parameters; `this` may come first.
  for (auto [Parameter, P] :
       llvm::zip(Function.parameters(),
                 ArrayRef(L.Arguments).take_back(Function.param_size())))
    if (P.LosesBytes)
      Warn(Parameter->getLocation(), Parameter->getType(), "passed to");
}

/// A sub-group is a wave, whose size holds for a whole code object.
static void checkSubGroupSize(const FunctionDecl &Kernel) {
  ASTContext &AST = Kernel.getASTContext();
  const TargetInfo &Target = AST.getTargetInfo();
  const auto *Required = Kernel.getAttr<OpenCLIntelReqdSubGroupSizeAttr>();
  if (!Required || !Target.getTriple().isAMDGCN())
    return;
  unsigned Size = Required->getSubGroupSize();
  unsigned Wave = Target.getGridValue().GV_Warp_Size;
  if (Size == Wave)
    return;
  StringRef Processor = Target.getTargetOpts().CPU;
  bool HasBoth = llvm::AMDGPU::getArchAttrAMDGCN(
                     llvm::AMDGPU::parseArchAMDGCN(Processor)) &
                 llvm::AMDGPU::FEATURE_WAVE32;
  StringRef Remedy = !HasBoth     ? ""
                     : Size == 64 ? "; compile with -mwavefrontsize64"
                     : Size == 32 ? "; compile without -mwavefrontsize64"
                                  : "";
  report(AST.getDiagnostics(), DiagnosticsEngine::Error,
         Required->getLocation(),
         "kernel '" + Kernel.getNameAsString() + "' requires sub-groups of " +
             Twine(Size) + ", and those of " + Processor + " have " +
             Twine(Wave) + " work-items" + Remedy);
}

static void checkKernel(const FunctionDecl &Kernel, const Signature &S,
                        const Lowering &L, const ABIInfo &ABI,
                        const WarningPolicy &Warnings) {
  ASTContext &AST = Kernel.getASTContext();
  if (AST.getLangOpts().OpenCL)
    for (const ParmVarDecl *Parameter : Kernel.parameters())
      PortabilityCheck(*Parameter, Warnings)
          .visit(Parameter->getType(), nullptr);

  checkSubGroupSize(Kernel);

  bool IsAMDGPU = AST.getTargetInfo().getTriple().isAMDGCN();
  uint64_t Limit = Warnings.MaxArgumentBytes.value_or(
      IsAMDGPU ? MaxAMDGPUArgumentBytes : MaxOpenCLArgumentBytes);
  uint64_t Bytes = kernelArgumentOffsets(ABI.types(), S, L).back();
  if (Bytes > Limit)
    Warnings.report(
        AST.getDiagnostics(), Warning::KernelArgsTooLarge, Kernel.getLocation(),
        "the arguments of kernel '" + Kernel.getNameAsString() + "' take " +
            Twine(Bytes) + " bytes, but the target guarantees only " +
            Twine(Limit) + "; pass the large ones in a buffer");
}

/// Whether this side of a HIP compile may generate or call the function.
static bool isDeviceCode(const FunctionDecl &Function) {
  return !Function.getASTContext().getLangOpts().CUDA ||
         Function.hasAttr<CUDADeviceAttr>() ||
         Function.hasAttr<CUDAGlobalAttr>();
}

void checkSignature(const FunctionDecl &First, const ABIInfo &ABI,
                    const WarningPolicy &Warnings) {
  const FunctionDecl *Definition = First.getDefinition();
  const FunctionDecl &Function =
      Definition ? *Definition : *First.getMostRecentDecl();
  checkBindings(Function);
  if (!isDeviceCode(Function) || Function.isDeleted() ||
      (!Definition && !Function.isUsed()))
    return;
  std::optional<Signature> S = Signature::of(Function);
  if (!S || (!S->IsKernel && ABI.mode() != ABIMode::Clang))
    return;
  Lowering L = ABI.classify(*S);
  if (this_clang::SplitsKernels && S->IsKernel &&
      Function.getASTContext().getLangOpts().OpenCL) {
    Signature Body = *S;
    Body.IsKernel = false;
    for (auto [Outer, Inner] :
         llvm::zip(L.Arguments, ABI.classify(Body).Arguments))
      Outer.LosesBytes |= Inner.LosesBytes;
  }
  checkLoss(Function, L, Warnings);
  if (S->IsKernel && Definition)
    checkKernel(Function, *S, L, ABI, Warnings);
}

void warnAboutVariadicType(QualType T, const ABIInfo &ABI,
                           const WarningPolicy &Warnings) {
  const ASTContext &AST = ABI.types().AST;
  const RecordDecl *Record = T->getAsRecordDecl();
  Warnings.report(
      AST.getDiagnostics(), Warning::LostBytes,
      Record ? Record->getLocation() : SourceLocation(),
      lossOf(T, AST) +
          " when it is a variadic argument; --abi=safe passes them all");
}

} // namespace gpucc
