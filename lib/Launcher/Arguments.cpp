// Values and buffers. Images.cpp has images and samplers.

#include "gpucc/Launcher/Arguments.h"
#include "Records.h"
#include "gpucc/Support/Expected.h"
#include "gpucc/Support/Files.h"

using namespace llvm;

namespace gpucc {

Expected<NumPyArray> readNumPy(StringRef Path) {
  auto File = readFile(Path);
  if (!File)
    return File.takeError();
  Expected<NumPyArray> Array = parseNumPy((*File)->getBuffer());
  if (!Array)
    return inFile(Path, Array.takeError());
  return Array;
}

/// Copies the first \p Size bytes of every \p From to every \p To.
static std::string restride(StringRef Bytes, size_t From, size_t To,
                            size_t Size) {
  std::string Result(Bytes.size() / From * To, '\0');
  for (size_t I = 0; I < Bytes.size() / From; ++I)
    copy(Bytes.substr(I * From, Size), &Result[I * To]);
  return Result;
}

std::string BoundArgument::format(const KernelInterface &Interface) const {
  return formatValues(OwnType ? *OwnType : Interface, Element, ForDevice.Bytes);
}

std::string BoundArgument::toNumPy() const {
  NumPyArray Array = Form;
  size_t Lane = Form.ItemSize;
  Array.Bytes = DropsFourthLane
                    ? restride(ForDevice.Bytes, 4 * Lane, 3 * Lane, 3 * Lane)
                    : ForDevice.Bytes;
  return writeNumPy(Array);
}

/// How NumPy would hold one value of a type, with its padding lanes.
static NumPyArray formOf(const KernelInterface &Interface, TypeId Id) {
  const TypeLayout &Type = Interface.Types[Id];
  switch (Type.Kind) {
  case TypeKind::Enum:
    return formOf(Interface, Type.Element);
  case TypeKind::Vector:
  case TypeKind::Array: {
    NumPyArray Form = formOf(Interface, Type.Element);
    Form.Shape.insert(
        Form.Shape.begin(),
        Type.Size / std::max<uint64_t>(1, Interface.Types[Type.Element].Size));
    return Form;
  }
  case TypeKind::Bool:
    return {'b', Type.Size};
  case TypeKind::Signed:
    return {Type.Size > 8 ? 'V' : 'i', Type.Size};
  case TypeKind::Unsigned:
    return {Type.Size > 8 ? 'V' : 'u', Type.Size};
  case TypeKind::Float:
    return {'f', Type.Size};
  default:
    return {'V', Type.Size};
  }
}

/// Fills \p Bound from a file, whose elements have to be of the kernel's type.
static Error load(const KernelInterface &Interface, StringRef Path,
                  BoundArgument &Bound) {
  if (Error E = readNumPy(Path).moveInto(Bound.Form))
    return E;
  const NumPyArray &Has = Bound.Form;
  std::string &Bytes = Bound.ForDevice.Bytes = std::move(Bound.Form.Bytes);
  // A buffer of void takes anything.
  if (Bound.OwnType)
    return Error::success();

  const TypeLayout &Type = Interface.Types[Bound.Element];
  NumPyArray Wants = formOf(Interface, Bound.Element);
  if (Has.Kind != Wants.Kind || Has.ItemSize != Wants.ItemSize)
    return createStringError("'" + Path + "' holds " + Has.typeName() +
                             ", and the kernel takes " + Wants.typeName());
  if (!Has.Fields.empty() && !Bytes.empty()) {
    TypeId Record = Bound.Element;
    while (Interface.Types[Record].Kind == TypeKind::Array)
      Record = Interface.Types[Record].Element;
    if (Error E = checkRecord(Interface, Record, Has.Fields))
      return createStringError("'" + Path + "' " + toString(std::move(E)));
  }
  if (Type.Kind == TypeKind::Vector && Type.Count == 3) {
    uint64_t Lanes = Has.Shape.empty() ? 0 : Has.Shape.back();
    if (Lanes != 3 && Lanes != 4)
      return createStringError("for '" + Type.Name +
                               "', the last dimension of '" + Path +
                               "' has to be 3 or 4");
    Bound.DropsFourthLane = Lanes == 3;
    if (Bound.DropsFourthLane)
      Bytes =
          restride(Bytes, 3 * Has.ItemSize, 4 * Has.ItemSize, 3 * Has.ItemSize);
  }
  if (Bytes.size() % Type.Size)
    return createStringError(
        "'" + Path + "' does not hold a whole number of '" + Type.Name + "'");
  return Error::success();
}

static Error bindBuffer(const KernelInterface &Interface,
                        const TypeLayout &Pointer, StringRef Text,
                        BoundArgument &Bound) {
  opencl::Argument &A = Bound.ForDevice;
  Bound.Element = Pointer.Element;
  if (!Interface.Types[Pointer.Element].Size) {
    Bound.OwnType = scalarType(TypeKind::Unsigned, 1);
    Bound.Element = 0;
  }
  const KernelInterface &Types = Bound.OwnType ? *Bound.OwnType : Interface;
  const TypeLayout &Element = Types.Types[Bound.Element];

  bool IsLocal = Pointer.Space == AddressSpace::Local;
  if (Text.consume_front("local:") != IsLocal)
    return createStringError(
        IsLocal ? "local memory has only a size, as in local:256"
                : "this is not a pointer to local memory");
  A.Kind = IsLocal ? opencl::Argument::Local : opencl::Argument::Buffer;
  A.ReadBack = !IsLocal && !Pointer.ReadOnly;
  if (IsLocal)
    return bytesIn(Text, Element.Size).moveInto(A.LocalBytes);
  if (Text.consume_front("@"))
    return load(Interface, Text, Bound);

  if (isPattern(Text)) {
    if (Error E = expandPattern(Types, Bound.Element, Text, A))
      return E;
  } else if (Text != "null") {
    if (Error E = parseValues(Types, Bound.Element, Text).moveInto(A.Bytes))
      return E;
  }
  Bound.Form = formOf(Types, Bound.Element);
  Bound.DropsFourthLane =
      Element.Kind == TypeKind::Vector && Element.Count == 3;
  if (Bound.DropsFourthLane)
    Bound.Form.Shape = {3};
  Bound.Form.Shape.insert(Bound.Form.Shape.begin(),
                          A.Bytes.size() / Element.Size);
  return Error::success();
}

static Error bindValue(const KernelInterface &Interface, TypeId Id,
                       StringRef Text, BoundArgument &Bound) {
  const TypeLayout &Type = Interface.Types[Id];
  Bound.Element = Id;
  if (isPattern(Text) || Text.starts_with("local:"))
    return createStringError("this is a value, not a buffer");
  if (Error E = Text.consume_front("@") && Type.Size
                    ? load(Interface, Text, Bound)
                    : parseValues(Interface, Id, Text)
                          .moveInto(Bound.ForDevice.Bytes))
    return E;
  if (Bound.ForDevice.Bytes.size() != Type.Size)
    return createStringError("there are too many values for '" + Type.Name +
                             "'");
  // SPIR-V gives an object that has no size one byte.
  Bound.ForDevice.Bytes.resize(std::max<uint64_t>(Type.Size, 1));
  return Error::success();
}

static Error bind(const KernelInterface &Interface, const Parameter &P,
                  StringRef Text, BoundArgument &Bound) {
  const TypeLayout &Type = Interface.typeOf(P);
  switch (Type.Kind) {
  case TypeKind::Pointer:
    return bindBuffer(Interface, Type, Text, Bound);
  case TypeKind::Image:
    return bindImage(Type, Text, Bound);
  case TypeKind::Sampler:
    return bindSampler(Text, Bound.ForDevice);
  case TypeKind::Opaque:
    return createStringError("gpucc run cannot make a '" + Type.Name + "'");
  default:
    return bindValue(Interface, P.Type, Text, Bound);
  }
}

Expected<BoundArgument> bindArgument(const KernelInterface &Interface,
                                     const Parameter &P, StringRef Text) {
  BoundArgument Bound;
  Bound.ForDevice.Name = P.Name;
  if (Error E = bind(Interface, P, Text, Bound))
    return createStringError("argument '" + P.Name + "' (" + P.TypeName +
                             "): " + toString(std::move(E)));
  return Bound;
}

Expected<BoundArgument> shareBuffer(const KernelInterface &Interface,
                                    const Parameter &P, StringRef Name,
                                    ArrayRef<BoundArgument> Earlier) {
  const BoundArgument *Owner = find_if(Earlier, [&](const BoundArgument &A) {
    return A.ForDevice.Name == Name &&
           A.ForDevice.Kind == opencl::Argument::Buffer;
  });
  const TypeLayout &Type = Interface.typeOf(P);
  if (Owner == Earlier.end() || Type.Kind != TypeKind::Pointer ||
      Type.Space == AddressSpace::Local)
    return createStringError("argument '" + P.Name + "' (" + P.TypeName +
                             "): only a buffer can be the same as '" + Name +
                             "', which has to be an earlier buffer");
  // It is shown and saved in the form of its owner.
  BoundArgument Bound = *Owner;
  Bound.ForDevice.SameAs =
      Owner->ForDevice.SameAs.value_or(Owner - Earlier.begin());
  Bound.ForDevice.ReadBack = !Type.ReadOnly;
  return Bound;
}

} // namespace gpucc
