// Both sides are taken apart into their scalars, so a nested record may stand
// for flat members, and three fields for a float3. Names need not be the
// struct's, as in `gpucc abi --diff`, but none may have changed places.

#include "Records.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

using namespace llvm;

namespace gpucc {
namespace {

/// A member or a field, with those that hold it.
struct Path {
  SmallVector<StringRef> Names;
  /// Of all the arrays on the way.
  SmallVector<uint64_t> Shape;

  std::string quoted() const { return "'" + join(Names, ".") + "'"; }
};

struct Scalar {
  const Path *Of;
  uint64_t Offset, Size;
  /// NumPy's letters: those that suit a member, or that of a field. Empty for
  /// bytes that can be anything, as in a union.
  StringRef Kinds;

  uint64_t end() const { return Offset + Size; }
  std::string describe() const {
    return Of->quoted() + " (" +
           (Kinds.empty() ? utostr(Size) + " bytes"
                          : NumPyArray{Kinds[0], Size}.typeName()) +
           " at offset " + utostr(Offset) + ")";
  }
};

/// The scalars of one side.
class Flattened {
public:
  Flattened(const KernelInterface &Interface, TypeId Record) {
    add(Interface, Record, Paths.emplace_back(), 0);
    stable_sort(Scalars, [](const Scalar &A, const Scalar &B) {
      return A.Offset < B.Offset;
    });
  }
  explicit Flattened(ArrayRef<NumPyField> Fields) {
    add(Fields, Paths.emplace_back(), 0);
  }

  std::vector<Scalar> Scalars;
  StringSet<> Names;

private:
  const Path &within(Path Outer, StringRef Name, ArrayRef<uint64_t> Shape = {});
  /// Lays the scalars from \p First on end to end, \p Count times.
  void repeat(size_t First, uint64_t Count, uint64_t Stride);
  void add(const KernelInterface &Interface, TypeId Id, const Path &Of,
           uint64_t Offset);
  void add(ArrayRef<NumPyField> Fields, const Path &Of, uint64_t Offset);

  std::deque<Path> Paths;
};

} // namespace

const Path &Flattened::within(Path Outer, StringRef Name,
                              ArrayRef<uint64_t> Shape) {
  if (!Name.empty()) {
    Outer.Names.push_back(Name);
    Names.insert(Name);
  }
  append_range(Outer.Shape, Shape);
  return Paths.emplace_back(std::move(Outer));
}

void Flattened::repeat(size_t First, uint64_t Count, uint64_t Stride) {
  size_t End = Scalars.size();
  for (uint64_t Copy = 1; Copy < Count && First != End; ++Copy)
    for (size_t I = First; I < End; ++I) {
      Scalar Next = Scalars[I];
      Next.Offset += Copy * Stride;
      Scalars.push_back(Next);
    }
}

/// The types of the host header are taken too: uint8 for bool, uint16 for half.
static StringRef kindsFor(const TypeLayout &Type) {
  if (Type.Size > 8)
    return "";
  switch (Type.Kind) {
  case TypeKind::Bool:
    return "bu";
  case TypeKind::Signed:
    return Type.Size == 1 ? "iS" : "i";
  case TypeKind::Unsigned:
    return Type.Size == 1 ? "uS" : "u";
  case TypeKind::Float:
    return Type.Size == 2 ? "fu" : "f";
  case TypeKind::Enum:
  case TypeKind::Pointer:
    return "iu";
  default:
    return "";
  }
}

void Flattened::add(const KernelInterface &Interface, TypeId Id, const Path &Of,
                    uint64_t Offset) {
  const TypeLayout &Type = Interface.Types[Id];
  if (!Type.Size)
    return;
  if (Type.Kind == TypeKind::Vector || Type.Kind == TypeKind::Array) {
    size_t First = Scalars.size();
    uint64_t Stride = std::max<uint64_t>(1, Interface.Types[Type.Element].Size);
    add(Interface, Type.Element, within(Of, "", Type.Size / Stride), Offset);
    return repeat(First, Type.Count, Stride);
  }
  if (Type.Kind != TypeKind::Struct)
    return Scalars.push_back({&Of, Offset, Type.Size, kindsFor(Type)});
  // NumPy has no bit-fields, so whatever holds their bytes will do.
  for (const Member &M : Type.Members)
    if (!M.BitWidth)
      add(Interface, M.Type, within(Of, M.Name), Offset + M.offset());
    else if (!M.Name.empty())
      Scalars.push_back({&Paths.emplace_back(Path{{M.Name}}),
                         Offset + M.offset(),
                         divideCeil(M.BitOffset % 8 + M.BitWidth, 8), ""});
}

void Flattened::add(ArrayRef<NumPyField> Fields, const Path &Of,
                    uint64_t Offset) {
  for (const NumPyField &Field : Fields) {
    uint64_t Start = std::exchange(Offset, Offset + Field.size());
    // A field without a name is padding.
    if (Field.Name.empty() || !Field.size())
      continue;
    size_t First = Scalars.size();
    const Path &Own = within(Of, Field.Name, Field.Shape);
    // A string is its characters, and a complex number its two parts.
    uint64_t Step = Field.Kind == 'S'   ? 1
                    : Field.Kind == 'c' ? divideCeil(Field.ItemSize, 2)
                                        : Field.ItemSize;
    if (!Field.Members.empty())
      add(Field.Members, Own, Start);
    else
      Scalars.push_back({&Own, Start, Step,
                         Field.Kind == 'V'   ? StringRef()
                         : Field.Kind == 'c' ? StringRef("f")
                                             : StringRef(&Field.Kind, 1)});
    repeat(First, Field.size() / Step, Step);
  }
}

static bool suits(const Scalar &Field, const Scalar &Member,
                  const StringSet<> &MemberNames) {
  if (Member.Kinds.empty())
    return true;
  if (any_of(Field.Of->Names, [&](StringRef Name) {
        return MemberNames.contains(Name) &&
               !is_contained(Member.Of->Names, Name);
      }))
    return false;
  if (Field.Kinds.empty())
    return Field.Offset <= Member.Offset && Member.end() <= Field.end();
  return Field.Offset == Member.Offset && Field.Size == Member.Size &&
         Member.Kinds.contains(Field.Kinds);
}

static bool isReshaped(const Path &Field, const Path &Member) {
  return Field.Shape.size() > 1 && Field.Shape.size() == Member.Shape.size() &&
         Field.Shape != Member.Shape;
}

Error checkRecord(const KernelInterface &Interface, TypeId Record,
                  ArrayRef<NumPyField> Fields) {
  Flattened Has(Fields), Wants(Interface, Record);
  auto Field = Has.Scalars.begin(), End = Has.Scalars.end();
  for (const Scalar &Member : Wants.Scalars) {
    while (Field != End && Field->end() <= Member.Offset)
      ++Field;
    if (Field == End || Field->Offset >= Member.end())
      return createStringError("has no field for the member " +
                               Member.describe());
    if (!suits(*Field, Member, Wants.Names))
      return createStringError("has the field " + Field->describe() +
                               " in place of the member " + Member.describe());
    if (!Member.Kinds.empty() && isReshaped(*Field->Of, *Member.Of))
      return createStringError("has the field " + Field->Of->quoted() +
                               " in another shape than the member " +
                               Member.Of->quoted());
  }
  return Error::success();
}

} // namespace gpucc
