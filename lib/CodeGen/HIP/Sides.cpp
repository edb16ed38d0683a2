#include "gpucc/CodeGen/Sides.h"
#include "../TypeTable.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace gpucc {
namespace {

class Builder {
public:
  Builder(CodeGenerator &Generator, const ASTContext &AST)
      : Generator(Generator), AST(AST), Table(AST, Result.Types) {}

  /// \p Own is this side's definition of what a device calls \p Symbol.
  void add(const llvm::GlobalValue &Own, StringRef Symbol);
  offload::Side finish();

private:
  offload::Place placeOf(SourceLocation At) const;
  void findLambdas(const TemplateArgument &Argument,
                   std::vector<offload::Place> &Found) const;
  TypeId idOf(QualType T);
  void addDetails(const RecordDecl &Record, TypeId Id);

  CodeGenerator &Generator;
  const ASTContext &AST;
  offload::Side Result;
  TypeTable Table;
  /// The types that the table will describe, and whose details are yet to come.
  std::vector<QualType> Pending;
  llvm::DenseSet<TypeId> Known;
};

} // namespace

offload::Place Builder::placeOf(SourceLocation At) const {
  const SourceManager &Sources = AST.getSourceManager();
  PresumedLoc Place = Sources.getPresumedLoc(Sources.getFileLoc(At));
  if (Place.isInvalid())
    return {};
  return {Place.getFilename(), Place.getLine(), Place.getColumn()};
}

void Builder::findLambdas(const TemplateArgument &Argument,
                          std::vector<offload::Place> &Found) const {
  ArrayRef<TemplateArgument> Inner;
  if (Argument.getKind() == TemplateArgument::Pack) {
    Inner = Argument.pack_elements();
  } else if (Argument.getKind() == TemplateArgument::Type) {
    const CXXRecordDecl *Class = Argument.getAsType()
                                     .getNonReferenceType()
                                     ->getPointeeOrArrayElementType()
                                     ->getAsCXXRecordDecl();
    if (Class && Class->isLambda())
      Found.push_back(placeOf(Class->getLocation()));
    if (const auto *Instance =
            dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class))
      Inner = Instance->getTemplateArgs().asArray();
  }
  for (const TemplateArgument &Each : Inner)
    findLambdas(Each, Found);
}

TypeId Builder::idOf(QualType T) {
  TypeId Id = Table.idOf(T);
  if (Known.insert(Id).second)
    Pending.push_back(T);
  return Id;
}

void Builder::addDetails(const RecordDecl &Record, TypeId Id) {
  offload::RecordDetails &Details = Result.Records[Id];
  if (!AST.getSourceManager().isInSystemHeader(Record.getLocation()))
    Details.At = placeOf(Record.getLocation());
  Details.IsLambda = Record.isLambda();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record)) {
    Details.HasVirtualTable = Class->isDynamicClass();
    for (const CXXBaseSpecifier &Base : Class->bases())
      idOf(Base.getType());
  }
  for (const FieldDecl *Field : Record.fields()) {
    idOf(Field->getType());
    Details.Members[Field->getIdentifier()
                        ? Field->getName().str()
                        : std::to_string(AST.getFieldOffset(Field))] =
        placeOf(Field->getLocation());
  }
}

void Builder::add(const llvm::GlobalValue &Own, StringRef Symbol) {
  const auto *D = dyn_cast_or_null<ValueDecl>(
      Generator.GetDeclForMangledName(Own.getName()));
  if (!D || (isa<FunctionDecl>(D) && !D->hasAttr<CUDAGlobalAttr>()))
    return;
  offload::SharedSymbol &S = Result.Symbols.emplace_back();
  S.Symbol = Symbol;
  llvm::raw_string_ostream Name(S.Name);
  D->getNameForDiagnostic(Name, spellingPolicy(AST), /*Qualified=*/true);
  S.UsedAt = S.At = placeOf(D->getLocation());

  const auto *Kernel = dyn_cast<FunctionDecl>(D);
  if (!Kernel) {
    const auto *Variable = cast<VarDecl>(D);
    S.IsUsed = any_of(Variable->redecls(), [&](const VarDecl *Each) {
      return AST.CUDADeviceVarODRUsedByHost.contains(Each);
    });
    S.Values.push_back({S.Name, idOf(D->getType()), S.At});
    return;
  }
  S.IsKernel = true;
  S.IsUsed = Kernel->isUsed();
  if (Kernel->getPointOfInstantiation().isValid())
    S.UsedAt = placeOf(Kernel->getPointOfInstantiation());
  if (const TemplateArgumentList *Arguments =
          Kernel->getTemplateSpecializationArgs())
    for (const TemplateArgument &Argument : Arguments->asArray())
      findLambdas(Argument, S.Lambdas);
  for (const ParmVarDecl *P : Kernel->parameters())
    S.Values.push_back(
        {P->getName().str(), idOf(P->getType()), placeOf(P->getLocation())});
}

offload::Side Builder::finish() {
  while (!Pending.empty()) {
    QualType Whole = Pending.back(), T = Whole.getAtomicUnqualifiedType();
    Pending.pop_back();
    if (const RecordDecl *Record = T->getAsRecordDecl();
        Record && Record->getDefinition())
      addDetails(*Record->getDefinition(), Table.idOf(Whole));
    else if (T->isPointerType() || T->isReferenceType())
      idOf(T->getPointeeType());
    else if (const ArrayType *Array = AST.getAsArrayType(T))
      idOf(Array->getElementType());
  }
  Table.finish();
  return std::move(Result);
}

/// Reads the names that the host registers from the code that does so.
static void addRegistered(const llvm::Function &Registering, Builder &B) {
  for (const llvm::Instruction &I : instructions(Registering)) {
    const auto *Call = dyn_cast<llvm::CallInst>(&I);
    StringRef Callee = Call ? Call->getCalledOperand()->getName() : "", Symbol;
    if (!llvm::is_contained({"__hipRegisterFunction", "__hipRegisterVar",
                             "__hipRegisterManagedVar"},
                            Callee) ||
        !llvm::getConstantStringInfo(Call->getArgOperand(3), Symbol))
      continue;
    // A kernel's handle is a variable that holds the stub which launches it.
    const llvm::Value *Own = Call->getArgOperand(1);
    if (const auto *Handle = dyn_cast<llvm::GlobalVariable>(Own);
        Handle && Handle->hasInitializer() && Callee.ends_with("Function"))
      Own = Handle->getInitializer();
    B.add(*cast<llvm::GlobalValue>(Own), Symbol);
  }
}

offload::Side describeSide(CodeGenerator &Generator, const ASTContext &AST) {
  Builder B(Generator, AST);
  const llvm::Module &M = *Generator.GetModule();
  if (AST.getLangOpts().CUDAIsDevice) {
    for (const llvm::GlobalObject &Object : M.global_objects())
      if (!Object.isDeclaration())
        B.add(Object, Object.getName());
  } else if (const llvm::Function *Registering =
                 M.getFunction("__hip_register_globals")) {
    addRegistered(*Registering, B);
  }
  return B.finish();
}

} // namespace gpucc
