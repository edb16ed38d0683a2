#include "TypeQueries.h"
#include "gpucc/CodeGen/ClangVersion.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/IR/DataLayout.h"

using namespace clang;

namespace gpucc {

bool isAggregate(QualType T) {
  if (const auto *Atomic = T->getAs<AtomicType>())
    T = Atomic->getValueType();
  return T->isRecordType() || T->isArrayType() || T->isAnyComplexType() ||
         T->isMemberFunctionPointerType();
}

bool isNonTrivial(QualType T) {
  const RecordDecl *Record = T->getAsRecordDecl();
  return Record && !Record->canPassInRegisters();
}

bool hasFlexibleArray(QualType T) {
  const RecordDecl *Record = T->getAsRecordDecl();
  return Record && Record->hasFlexibleArrayMember();
}

static bool holdsData(const ASTContext &AST, const FieldDecl &Field) {
  if (Field.isUnnamedBitField())
    return false;
  QualType T = Field.getType();
  const ConstantArrayType *Array = AST.getAsConstantArrayType(T);
  if (Array && AST.getConstantArrayElementCount(Array) == 0)
    return false;
  if (Array)
    T = AST.getBaseElementType(T);
  // In C++ even an empty member has a byte of its own, unless it waives that.
  if (T->getAsCXXRecordDecl() &&
      (Array || !Field.hasAttr<NoUniqueAddressAttr>()))
    return true;
  return !isEmptyRecord(AST, T);
}

/// The types of the bases and members that are not empty.
static SmallVector<QualType> partsWithData(const ASTContext &AST,
                                           const RecordDecl &Record) {
  SmallVector<QualType> Parts;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!isEmptyRecord(AST, Base.getType()))
        Parts.push_back(Base.getType());
  for (const FieldDecl *Field : Record.fields())
    if (holdsData(AST, *Field))
      Parts.push_back(Field->getType());
  return Parts;
}

bool isEmptyRecord(const ASTContext &AST, QualType T) {
  const RecordDecl *Record = T->getAsRecordDecl();
  return Record && !hasFlexibleArray(T) && partsWithData(AST, *Record).empty();
}

QualType singleElement(const ASTContext &AST, QualType T) {
  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record || hasFlexibleArray(T))
    return {};
  SmallVector<QualType> Parts = partsWithData(AST, *Record);
  if (Parts.size() != 1)
    return {};
  QualType Element = Parts[0];
  if (const ConstantArrayType *Array = AST.getAsConstantArrayType(Element);
      Array && AST.getConstantArrayElementCount(Array) == 1)
    Element = AST.getBaseElementType(Element);
  if (isAggregate(Element))
    Element = singleElement(AST, Element);
  bool Fills =
      !Element.isNull() && AST.getTypeSize(Element) == AST.getTypeSize(T);
  return Fills ? Element : QualType();
}

bool isBuiltinRecord(QualType T) {
  const RecordDecl *Record = T->getAsRecordDecl();
  const TypedefNameDecl *Name =
      Record ? Record->getTypedefNameForAnonDecl() : nullptr;
  return Name && Name->getName() == "ndrange_t";
}

static bool holdsUnion(const ASTContext &AST, QualType T) {
  const RecordDecl *Record =
      AST.getBaseElementType(T).getAtomicUnqualifiedType()->getAsRecordDecl();
  return Record &&
         (Record->isUnion() ||
          llvm::any_of(partsWithData(AST, *Record),
                       [&](QualType Part) { return holdsUnion(AST, Part); }));
}

static void mark(llvm::BitVector &Bits, uint64_t Offset, uint64_t Count) {
  Bits.set(std::min<uint64_t>(Offset, Bits.size()),
           std::min<uint64_t>(Offset + Count, Bits.size()));
}

static void markCarried(const llvm::DataLayout &Layout, llvm::Type *T,
                        uint64_t Offset, llvm::BitVector &Bits) {
  if (auto *Struct = dyn_cast<llvm::StructType>(T)) {
    for (auto [Index, Member] : llvm::enumerate(Struct->elements()))
      markCarried(
          Layout, Member,
          Offset +
              Layout.getStructLayout(Struct)->getElementOffsetInBits(Index),
          Bits);
  } else if (auto *Array = dyn_cast<llvm::ArrayType>(T)) {
    uint64_t Stride = Layout.getTypeAllocSizeInBits(Array->getElementType());
    for (uint64_t I = 0; Stride && I < Array->getNumElements(); ++I)
      markCarried(Layout, Array->getElementType(), Offset + I * Stride, Bits);
  } else {
    mark(Bits, Offset, Layout.getTypeSizeInBits(T));
  }
}

static void markData(const TypeContext &Types, QualType T, uint64_t Offset,
                     llvm::BitVector &Bits) {
  const ASTContext &AST = Types.AST;
  T = T.getAtomicUnqualifiedType();
  if (const ConstantArrayType *Array = AST.getAsConstantArrayType(T)) {
    uint64_t Stride = AST.getTypeSize(Array->getElementType());
    for (uint64_t I = 0; Stride && I < Array->getZExtSize(); ++I)
      markData(Types, Array->getElementType(), Offset + I * Stride, Bits);
    return;
  }
  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record) {
    markCarried(Types.Layout, Types.valueType(T), Offset, Bits);
    return;
  }
  const ASTRecordLayout &Layout = AST.getASTRecordLayout(Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Base.isVirtual())
        markData(Types, Base.getType(),
                 Offset + AST.toBits(Layout.getBaseClassOffset(
                              Base.getType()->getAsCXXRecordDecl())),
                 Bits);
  for (const FieldDecl *Field : Record->fields()) {
    uint64_t At = Offset + Layout.getFieldOffset(Field->getFieldIndex());
    if (!Field->isBitField())
      markData(Types, Field->getType(), At, Bits);
    else if (!Field->isUnnamedBitField())
      mark(Bits, At,
           std::min(this_clang::bitWidth(*Field),
                    AST.getIntWidth(Field->getType())));
  }
}

bool carriesEveryBit(const TypeContext &Types, QualType T,
                     llvm::Type *Carrier) {
  if (Carrier == Types.memoryType(T) && !holdsUnion(Types.AST, T))
    return true;
  // Nothing this large belongs in registers, so "no" does no harm.
  constexpr uint64_t MaxBytes = 1 << 20;
  if (Types.bytes(T) > MaxBytes)
    return false;
  llvm::BitVector Data(8 * Types.bytes(T)), Carried(Data);
  markData(Types, T, 0, Data);
  markCarried(Types.Layout, Carrier, 0, Carried);
  return Data.reset(Carried).none();
}

uint64_t wordsIn(const TypeContext &Types, QualType T) {
  return llvm::divideCeil(Types.bytes(T), 4);
}

uint64_t registersFor(const TypeContext &Types, llvm::Type *Carrier) {
  if (auto *Array = dyn_cast<llvm::ArrayType>(Carrier))
    return Array->getNumElements() *
           registersFor(Types, Array->getElementType());
  if (auto *Struct = dyn_cast<llvm::StructType>(Carrier)) {
    uint64_t Total = 0;
    for (llvm::Type *Member : Struct->elements())
      Total += registersFor(Types, Member);
    return Total;
  }
  // Only 16-bit lanes share a register.
  auto *Vector = dyn_cast<llvm::FixedVectorType>(Carrier);
  if (Vector && Vector->getScalarSizeInBits() != 16)
    return Vector->getNumElements() *
           registersFor(Types, Vector->getElementType());
  return llvm::divideCeil(
      Types.Layout.getTypeSizeInBits(Carrier).getFixedValue(), 32);
}

} // namespace gpucc
