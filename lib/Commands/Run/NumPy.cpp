#include "NumPy.h"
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
  return (Kind == 'f'   ? "float"
          : Kind == 'i' ? "int"
                        : "uint") +
         std::to_string(8 * ItemSize);
}

/// The header is a Python dictionary. Returns what follows a key.
static StringRef valueOf(StringRef Header, StringRef Key) {
  for (char Quote : {'\'', '"'})
    if (size_t At = Header.rfind((Twine(Quote) + Key + Twine(Quote)).str());
        At != StringRef::npos)
      return Header.drop_front(At + Key.size() + 2).ltrim(" :");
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
  uint64_t Count = 1;
  for (uint64_t Extent : Array.Shape)
    Count = SaturatingMultiply(Count, Extent);

  bool IsBigEndian = Type[1] == '>';
  if (Type[0] == '[') {
    Array.Fields = Type.take_front(Type.rfind(']') + 1);
    if (Array.Fields.find("'>") != std::string::npos ||
        Array.Fields.find("|O") != std::string::npos)
      return createStringError(
          "records with big-endian members or Python objects cannot be read");
    Array.ItemSize = Count ? Data.size() / Count : 1;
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
  if (!Array.ItemSize ||
      SaturatingMultiply(Count, Array.ItemSize) != Data.size())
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
  std::string Type = Array.Fields;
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
