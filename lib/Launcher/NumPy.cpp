#include "gpucc/Launcher/NumPy.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gpucc {

static constexpr StringLiteral Magic = "\x93NUMPY";

std::string NumPyArray::typeName() const {
  if (Kind == 'V')
    return "records of " + std::to_string(ItemSize) + " bytes";
  if (Kind == 'b')
    return "bool";
  if (!StringRef("fiu").contains(Kind))
    return Kind + std::to_string(ItemSize);
  return (Kind == 'f'   ? "float"
          : Kind == 'i' ? "int"
                        : "uint") +
         std::to_string(8 * ItemSize);
}

static uint64_t timesAll(uint64_t Product, ArrayRef<uint64_t> Shape) {
  for (uint64_t Extent : Shape)
    Product = SaturatingMultiply(Product, Extent);
  return Product;
}

uint64_t NumPyField::size() const { return timesAll(ItemSize, Shape); }

/// The header is a Python dictionary. Returns what follows a key.
static StringRef valueOf(StringRef Header, StringRef Key) {
  // A field may have a key's name, but no colon after it.
  for (char Quote : {'\'', '"'})
    for (StringRef Rest = Header; !Rest.empty();) {
      Rest = Rest.split((Twine(Quote) + Key + Twine(Quote)).str()).second;
      if (Rest.ltrim().starts_with(":"))
        return Rest.ltrim(" :");
    }
  return "";
}

static bool parseShape(StringRef Text, std::vector<uint64_t> &Shape) {
  if (!Text.consume_front("(") || !Text.contains(')'))
    return false;
  for (StringRef Length : split(Text.split(')').first, ','))
    // Python 2 ended a long with an L.
    if (!Length.trim().empty() &&
        Length.trim().rtrim('L').getAsInteger(10, Shape.emplace_back()))
      return false;
  return true;
}

/// Takes \p Mark, with the blanks and commas around it.
static bool take(StringRef &Text, StringRef Mark) {
  Text = Text.ltrim(" ,");
  bool IsThere = Text.consume_front(Mark);
  Text = Text.ltrim(" ,");
  return IsThere;
}

static bool parseString(StringRef &Text, std::string &Value) {
  Text = Text.ltrim(" ,u");
  if (!Text.starts_with("'") && !Text.starts_with("\""))
    return false;
  size_t End = 1;
  while (End < Text.size() && Text[End] != Text[0])
    End += Text[End] == '\\' ? 2 : 1;
  Value = Text.slice(1, End);
  Text = Text.substr(End + 1).ltrim(" ,");
  return !Text.empty();
}

/// As in "<f4", or "<M8[ns]".
static Error parseScalar(StringRef Name, NumPyField &Field) {
  StringRef Code = Name.ltrim("<>|=");
  if (Name.starts_with(">") || Code.starts_with("O"))
    return createStringError(
        "records with big-endian members or Python objects cannot be read");
  if (Code.empty() ||
      Code.drop_front().split('[').first.getAsInteger(10, Field.ItemSize))
    return createStringError("the field type '" + Name + "' is unknown");
  Field.Kind = Code[0];
  if (Field.Kind == 'U')
    Field.ItemSize = SaturatingMultiply(Field.ItemSize, uint64_t(4));
  return Error::success();
}

/// Takes a list of (name, type) and (name, type, shape) from \p Text. A type is
/// a string or such a list, and a name may be (title, name).
static Error parseRecord(StringRef &Text, NumPyField &Record,
                         unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 256;
  auto Damaged = [] { return createStringError("the .npy header is damaged"); };
  if (Depth > MaxDepth || !take(Text, "["))
    return Damaged();
  while (take(Text, "(")) {
    NumPyField &Field = Record.Members.emplace_back();
    bool HasTitle = take(Text, "(");
    if (!parseString(Text, Field.Name) ||
        (HasTitle && !(parseString(Text, Field.Name) && take(Text, ")"))))
      return Damaged();
    std::string Type;
    if (Error E = parseString(Text, Type) ? parseScalar(Type, Field)
                                          : parseRecord(Text, Field, Depth + 1))
      return E;
    if (parseShape(Text.ltrim(" ,"), Field.Shape))
      Text = Text.split(')').second;
    if (!take(Text, ")"))
      return Damaged();
    Record.ItemSize = SaturatingAdd(Record.ItemSize, Field.size());
  }
  return Text.consume_front("]") ? Error::success() : Damaged();
}

/// In Fortran's order, the first index runs fastest.
static std::string toCOrder(const NumPyArray &Array) {
  std::string Result(Array.Bytes.size(), '\0');
  std::vector<uint64_t> Index(Array.Shape.size());
  for (uint64_t From = 0; From < Result.size(); From += Array.ItemSize) {
    uint64_t To = 0;
    for (auto [Position, Length] : zip(Index, Array.Shape))
      To = To * Length + Position;
    Array.Bytes.copy(&Result[To * Array.ItemSize], Array.ItemSize, From);
    for (size_t Axis = 0;
         Axis < Index.size() && ++Index[Axis] == Array.Shape[Axis]; ++Axis)
      Index[Axis] = 0;
  }
  return Result;
}

Expected<NumPyArray> parseNumPy(StringRef File) {
  if (!File.consume_front(Magic) || File.size() < 6)
    return createStringError("this is not a .npy file");
  unsigned Version = static_cast<uint8_t>(File[0]);
  if (Version < 1 || Version > 3)
    return createStringError("format version " + Twine(Version) +
                             " of .npy is unknown");
  size_t Start = Version == 1 ? 4 : 6;
  size_t Length = Version == 1 ? support::endian::read16le(File.data() + 2)
                               : support::endian::read32le(File.data() + 2);
  StringRef Header = File.substr(Start, Length),
            Data = File.substr(Start + Length);

  NumPyArray Array;
  StringRef Type = valueOf(Header, "descr");
  if (Type.size() < 4 || !parseShape(valueOf(Header, "shape"), Array.Shape))
    return createStringError("the .npy header is damaged");

  bool IsBigEndian = Type[1] == '>';
  if (Type[0] == '[') {
    NumPyField Record;
    StringRef Rest = Type;
    if (Error E = parseRecord(Rest, Record))
      return E;
    Array.Description = Type.drop_back(Rest.size());
    Array.Fields = std::move(Record.Members);
    Array.ItemSize = Record.ItemSize;
  } else {
    StringRef Name =
        Type.drop_front().take_until([&](char C) { return C == Type[0]; });
    StringRef Code = Name.ltrim("<>|=");
    Array.Kind = Code.empty() ? '\0' : Code[0];
    if (!StringRef("biufV").contains(Array.Kind) ||
        Code.drop_front().getAsInteger(10, Array.ItemSize))
      return createStringError("the element type '" + Name +
                               "' is not a real number or a record");
  }
  if (!Array.ItemSize || timesAll(Array.ItemSize, Array.Shape) != Data.size())
    return createStringError("the data is not as long as the .npy header says");

  Array.Bytes = Data;
  if (IsBigEndian)
    for (char *Item = Array.Bytes.data(), *End = Item + Data.size();
         Item != End; Item += Array.ItemSize)
      std::reverse(Item, Item + Array.ItemSize);
  if (valueOf(Header, "fortran_order").starts_with("True"))
    Array.Bytes = toCOrder(Array);
  return Array;
}

std::string writeNumPy(const NumPyArray &Array) {
  std::string Type = Array.Description;
  if (Type.empty())
    Type = std::string(Array.Kind == 'V' || Array.ItemSize == 1 ? "'|" : "'<") +
           Array.Kind + std::to_string(Array.ItemSize) + "'";
  std::string Header =
      "{'descr': " + Type + ", 'fortran_order': False, 'shape': (";
  for (uint64_t Extent : Array.Shape)
    Header += std::to_string(Extent) + ",";
  Header += "), }";

  // Version 3 has room for a long header, and for names in UTF-8.
  bool IsPlain = Header.size() < 60000 && isASCII(Header);
  std::string File = Magic.str() + (IsPlain ? '\1' : '\3') +
                     std::string(IsPlain ? 3 : 5, '\0');
  Header.resize(alignTo(File.size() + Header.size() + 1, 64) - File.size(),
                ' ');
  Header.back() = '\n';
  for (size_t I = Magic.size() + 2, Length = Header.size(); I < File.size();
       ++I, Length >>= 8)
    File[I] = static_cast<char>(Length);
  return File + Header + Array.Bytes;
}

} // namespace gpucc
