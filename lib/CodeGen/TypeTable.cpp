#include "TypeTable.h"
#include "gpucc/CodeGen/ClangVersion.h"
#include "gpucc/CodeGen/InterfaceBuilder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace gpucc {

PrintingPolicy spellingPolicy(const ASTContext &AST) {
  PrintingPolicy Policy = AST.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  Policy.Bool = true;
  return Policy;
}

std::string spelling(QualType T, const ASTContext &AST) {
  // Every OpenCL parameter is __private, which says nothing.
  std::string Text = T.getAsString(spellingPolicy(AST));
  StringRef Rest = Text;
  if (T.getAddressSpace() != LangAS::opencl_private)
    return Text;
  size_t At = T->isPointerType() || T->isReferenceType()
                  ? Rest.rfind("__private")
                  : Rest.find("__private");
  if (At != StringRef::npos)
    Text.erase(At, strlen("__private "));
  return StringRef(Text).rtrim().str();
}

TypeId TypeTable::idOf(QualType T) {
  Qualifiers Dropped;
  T = const_cast<ASTContext &>(AST).getUnqualifiedArrayType(
      T.getCanonicalType(), Dropped);
  auto [Entry, IsNew] = Ids.try_emplace(T.getAsOpaquePtr(), Reserved.size());
  if (IsNew)
    Reserved.push_back(T);
  return Entry->second;
}

void TypeTable::finish() {
  while (Layouts.size() < Reserved.size())
    Layouts.push_back(layoutOf(Reserved[Layouts.size()]));
}

AddressSpace TypeTable::spaceOf(QualType Pointee) const {
  LangAS Space = Pointee.getAddressSpace();
  // Both targets give the number 3 to local memory.
  if (isTargetAddressSpace(Space) && toTargetAddressSpace(Space) == 3)
    return AddressSpace::Local;
  switch (Space) {
  case LangAS::opencl_global:
  case LangAS::opencl_global_device:
  case LangAS::opencl_global_host:
    return AddressSpace::Global;
  case LangAS::opencl_constant:
    return AddressSpace::Constant;
  case LangAS::opencl_local:
    return AddressSpace::Local;
  case LangAS::opencl_private:
    return AddressSpace::Private;
  default:
    return AddressSpace::Generic;
  }
}

void TypeTable::addMembers(const RecordDecl &Record, TypeLayout &Layout) {
  const ASTRecordLayout &Offsets = AST.getASTRecordLayout(&Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases()) {
      const CXXRecordDecl *Inner = Base.getType()->getAsCXXRecordDecl();
      // Where a virtual base lies depends on the most derived class.
      if (!Base.isVirtual())
        Layout.Members.push_back(
            {"", spelling(Base.getType(), AST), idOf(Base.getType()),
             uint64_t(AST.toBits(Offsets.getBaseClassOffset(Inner))), 0,
             /*IsBase=*/true});
    }

  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
  FieldDecl *This = nullptr;
  if (Record.isLambda())
    cast<CXXRecordDecl>(Record).getCaptureFields(Captures, This);
  for (const FieldDecl *Field : Record.fields()) {
    if (Field->isUnnamedBitField() || Field->isZeroSize(AST))
      continue;
    std::string Name = Field == This ? "this" : Field->getName().str();
    for (auto [Variable, Capture] : Captures)
      if (Capture == Field)
        Name = Variable->getName();
    uint32_t Width = Field->isBitField()
                         ? std::min(this_clang::bitWidth(*Field),
                                    AST.getIntWidth(Field->getType()))
                         : 0;
    Layout.Members.push_back(
        {Name, spelling(Field->getType(), AST), idOf(Field->getType()),
         Offsets.getFieldOffset(Field->getFieldIndex()), Width});
  }
}

/// Without "struct", and empty for a type that has no name.
static std::string tagName(const TagDecl &Tag, const ASTContext &AST) {
  const NamedDecl *Named = Tag.getIdentifier()
                               ? static_cast<const NamedDecl *>(&Tag)
                               : Tag.getTypedefNameForAnonDecl();
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  if (Named)
    Named->getNameForDiagnostic(OS, spellingPolicy(AST),
                                /*Qualified=*/AST.getLangOpts().CPlusPlus);
  return Name;
}

TypeLayout TypeTable::layoutOf(QualType T) {
  TypeLayout Layout;
  const TagDecl *Tag = T->getAsTagDecl();
  Layout.Name = Tag ? tagName(*Tag, AST) : spelling(T, AST);
  Layout.Kind = T->isVoidType() ? TypeKind::Void : TypeKind::Opaque;
  if ((T->isIncompleteType() && !T->isIncompleteArrayType()) ||
      T->isFunctionType())
    return Layout;
  // A reference has the size of what it refers to, but is stored as a pointer.
  QualType Stored =
      T->isReferenceType() ? AST.getPointerType(T->getPointeeType()) : T;
  Layout.Size = AST.getTypeSizeInChars(Stored).getQuantity();
  Layout.Align = AST.getTypeAlignInChars(Stored).getQuantity();

  T = T.getAtomicUnqualifiedType();
  auto SetElement = [&](TypeKind Kind, QualType Element, uint64_t Count) {
    Layout.Kind = Kind;
    Layout.Element = idOf(Element);
    Layout.Count = Count;
  };
  if (const RecordDecl *Record = T->getAsRecordDecl()) {
    Layout.Kind = Record->isUnion() ? TypeKind::Union : TypeKind::Struct;
    addMembers(*Record, Layout);
  } else if (const auto *Enum = T->getAs<EnumType>()) {
    SetElement(TypeKind::Enum, Enum->getDecl()->getIntegerType(), 0);
    for (const EnumConstantDecl *E : Enum->getDecl()->enumerators())
      Layout.Enumerators.push_back(
          {E->getName().str(),
           E->getInitVal().extend(128).trunc(64).getSExtValue()});
  } else if (T->isPointerType() || T->isReferenceType()) {
    QualType Pointee = T->getPointeeType();
    SetElement(TypeKind::Pointer, Pointee, 0);
    Layout.Space = spaceOf(Pointee);
    Layout.ReadOnly =
        Pointee.isConstQualified() || Layout.Space == AddressSpace::Constant;
  } else if (const ArrayType *Array = AST.getAsArrayType(T)) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    SetElement(TypeKind::Array, Array->getElementType(),
               Sized ? Sized->getZExtSize() : 0);
  } else if (const auto *Complex = T->getAs<ComplexType>()) {
    SetElement(TypeKind::Array, Complex->getElementType(), 2);
  } else if (const auto *Vector = T->getAs<VectorType>();
             Vector && !T->isExtVectorBoolType()) {
    SetElement(TypeKind::Vector, Vector->getElementType(),
               Vector->getNumElements());
    Layout.Name =
        spelling(Vector->getElementType(), AST) + std::to_string(Layout.Count);
    if (StringRef Name = Layout.Name; Name.consume_front("unsigned "))
      Layout.Name = "u" + Name.str();
  } else if (T->isImageType()) {
    Layout.Kind = TypeKind::Image;
    Layout.ReadOnly = StringRef(Layout.Name).starts_with("__read_only");
  } else if (T->isSamplerT()) {
    Layout.Kind = TypeKind::Sampler;
  } else if (T->isBooleanType()) {
    Layout.Kind = TypeKind::Bool;
  } else if (T->isIntegerType()) {
    Layout.Kind =
        T->isSignedIntegerType() ? TypeKind::Signed : TypeKind::Unsigned;
  } else if (T->isRealFloatingType()) {
    Layout.Kind = TypeKind::Float;
  }
  return Layout;
}

} // namespace gpucc
