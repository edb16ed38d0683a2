#include "gpucc/Launcher/Values.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"
#include <charconv>

using namespace llvm;

namespace gpucc {

KernelInterface scalarType(TypeKind Kind, uint64_t Size) {
  KernelInterface Interface;
  Interface.Types.push_back(
      {Kind, std::to_string(8 * Size) + "-bit " + std::string(nameOf(Kind)),
       Size, Size});
  return Interface;
}

const fltSemantics &formatOf(const TypeLayout &Type) {
  if (Type.Size == 2)
    return Type.Name == "__bf16" ? APFloat::BFloat() : APFloat::IEEEhalf();
  return Type.Size == 4 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

/// A place in a buffer: of a whole value, or of a bit-field.
struct Slot {
  TypeId Type;
  uint64_t BitOffset;
  uint64_t BitWidth = 0;
};

static size_t partCount(const TypeLayout &Type) {
  return Type.isRecord() ? Type.Members.size() : Type.Count;
}

static Slot partOf(const KernelInterface &Interface, Slot Whole, size_t Index) {
  const TypeLayout &Type = Interface.Types[Whole.Type];
  if (!Type.isRecord())
    return {Type.Element,
            Whole.BitOffset + Index * 8 * Interface.Types[Type.Element].Size};
  const Member &M = Type.Members[Index];
  return {M.Type, Whole.BitOffset + M.BitOffset, M.BitWidth};
}

static bool hasParts(const TypeLayout &Type) {
  return Type.isRecord() || Type.Kind == TypeKind::Array ||
         Type.Kind == TypeKind::Vector;
}

namespace {

class Parser {
public:
  Parser(const KernelInterface &Interface, StringRef Text)
      : Interface(Interface), Rest(Text) {}
  Expected<std::string> parseAll(TypeId Type);

private:
  bool eat(StringRef Token) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Token);
  }
  bool atEndOfList() {
    return Rest.ltrim().empty() || Rest.ltrim().starts_with("}");
  }
  Error parse(Slot At);
  Error parseBraced(Slot At);
  Error parseScalar(Slot At);
  Expected<APInt> integer(StringRef Word, const TypeLayout &Type,
                          unsigned Bits) const;

  const KernelInterface &Interface;
  StringRef Rest;
  std::string Bytes;
};

} // namespace

Expected<APInt> Parser::integer(StringRef Word, const TypeLayout &Type,
                                unsigned Bits) const {
  for (const Enumerator &E : Type.Enumerators)
    if (E.Name == Word)
      return APInt(64, E.Value).sextOrTrunc(Bits);
  TypeKind Kind = Type.Kind == TypeKind::Enum
                      ? Interface.Types[Type.Element].Kind
                      : Type.Kind;
  if (Kind == TypeKind::Bool && (Word == "true" || Word == "false"))
    return APInt(Bits, Word == "true");

  StringRef Digits = Word;
  bool IsNegative = Digits.consume_front("-");
  Digits.consume_front("+");
  bool IsHex = Digits.consume_front_insensitive("0x");
  APInt Number;
  if (Digits.getAsInteger(IsHex ? 16 : 10, Number))
    return createStringError("'" + Word + "' is not an integer");
  Number = Number.zext(std::max(Number.getBitWidth(), Bits) + 1);
  if (IsNegative)
    Number.negate();
  // A hexadecimal number is a bit pattern, which may set the sign.
  bool Fits = Kind == TypeKind::Signed && (!IsHex || IsNegative)
                  ? Number.isSignedIntN(Bits)
                  : !Number.isNegative() &&
                        Number.isIntN(Kind == TypeKind::Bool ? 1 : Bits);
  if (!Fits)
    return createStringError(Word + " does not fit in '" + Type.Name + "'");
  if (Kind == TypeKind::Pointer && !Number.isZero())
    return createStringError("a pointer inside a value can only be 0");
  return Number.trunc(Bits);
}

Error Parser::parseScalar(Slot At) {
  const TypeLayout &Type = Interface.Types[At.Type];
  StringRef Word = Rest.take_until([](char C) { return C == ',' || C == '}'; });
  Rest = Rest.drop_front(Word.size());
  Word = Word.trim();

  APInt Value;
  if (Type.Kind == TypeKind::Float) {
    APFloat Number(formatOf(Type));
    StringRef Digits = Word;
    if (!Digits.ends_with_insensitive("inf") &&
        !Digits.contains_insensitive("x"))
      Digits.consume_back_insensitive("f");
    auto Status = expectedToOptional(
        Number.convertFromString(Digits, APFloat::rmNearestTiesToEven));
    if (!Status)
      return createStringError("'" + Word + "' is not a number");
    if (*Status & APFloat::opOverflow)
      return createStringError(Word + " does not fit in '" + Type.Name + "'");
    Value = Number.bitcastToAPInt().zextOrTrunc(8 * Type.Size);
  } else if (Error E =
                 integer(Word, Type, At.BitWidth ? At.BitWidth : 8 * Type.Size)
                     .moveInto(Value)) {
    return E;
  }
  for (unsigned I = 0; I < Value.getBitWidth(); ++I) {
    char &Byte = Bytes[(At.BitOffset + I) / 8];
    unsigned Bit = (At.BitOffset + I) % 8;
    Byte = static_cast<char>((Byte & ~(1 << Bit)) | Value[I] << Bit);
  }
  return Error::success();
}

/// As in C, the parts that a braced list leaves out are zero.
Error Parser::parseBraced(Slot At) {
  const TypeLayout &Type = Interface.Types[At.Type];
  for (size_t Index = 0; !atEndOfList(); ++Index) {
    Rest = Rest.ltrim();
    if (Rest.size() > 1 && Rest[0] == '.' && !isDigit(Rest[1])) {
      StringRef Name;
      std::tie(Name, Rest) = Rest.drop_front().split('=');
      Index = find_if(Type.Members,
                      [&](const Member &M) { return M.Name == Name.trim(); }) -
              Type.Members.begin();
      if (Index == Type.Members.size())
        return createStringError("'" + Type.Name + "' has no member '" +
                                 Name.trim() + "'");
    } else if (Index >= partCount(Type) ||
               (Index && Type.Kind == TypeKind::Union)) {
      return createStringError("there are too many values for '" + Type.Name +
                               "'");
    }
    if (Error E = parse(partOf(Interface, At, Index)))
      return E;
    if (!eat(","))
      break;
  }
  return eat("}") ? Error::success()
                  : Error(createStringError("a '}' is missing"));
}

Error Parser::parse(Slot At) {
  const TypeLayout &Type = Interface.Types[At.Type];
  if (!hasParts(Type))
    return parseScalar(At);
  if (eat("{"))
    return parseBraced(At);
  // Without braces, every part has to be there.
  size_t Count = std::min<size_t>(partCount(Type),
                                  Type.Kind == TypeKind::Union ? 1 : SIZE_MAX);
  for (size_t Index = 0; Index < Count; ++Index) {
    if (Index && !eat(","))
      return createStringError("there are too few values for '" + Type.Name +
                               "'");
    if (Error E = parse(partOf(Interface, At, Index)))
      return E;
  }
  return Error::success();
}

Expected<std::string> Parser::parseAll(TypeId Type) {
  const TypeLayout &Layout = Interface.Types[Type];
  bool IsBraced = !hasParts(Layout) && eat("{");
  do {
    uint64_t Offset = Bytes.size();
    Bytes.resize(Offset + Layout.Size);
    if (Error E = parse({Type, 8 * Offset}))
      return E;
  } while (eat(",") && !atEndOfList());
  if (IsBraced && !eat("}"))
    return createStringError("a '}' is missing");
  if (!Rest.trim().empty())
    return createStringError("cannot make sense of '" + Rest.trim() + "'");
  return Bytes;
}

Expected<std::string> parseValues(const KernelInterface &Interface, TypeId Type,
                                  StringRef Text) {
  return Parser(Interface, Text).parseAll(Type);
}

/// With the fewest digits that read back as the same number.
static std::string formatFloat(const TypeLayout &Type, const APInt &Bits) {
  APFloat Number(formatOf(Type),
                 Bits.zextOrTrunc(APFloat::getSizeInBits(formatOf(Type))));
  if (Number.isNaN())
    return "nan";
  // Large whole numbers are easier to read in full.
  double Value = Number.convertToDouble();
  bool IsPlain =
      Value == 0 || (std::abs(Value) >= 1e-4 && std::abs(Value) < 1e15);
  std::chars_format Style =
      IsPlain ? std::chars_format::fixed : std::chars_format::scientific;
  char Text[64];
  return {Text, Type.Size > 4
                    ? std::to_chars(Text, std::end(Text), Value, Style).ptr
                    : std::to_chars(Text, std::end(Text),
                                    Number.convertToFloat(), Style)
                          .ptr};
}

static void format(const KernelInterface &Interface, Slot At, StringRef Bytes,
                   bool InBraces, std::string &Text) {
  const TypeLayout &Type = Interface.Types[At.Type];
  if (hasParts(Type)) {
    InBraces |= Type.isRecord();
    Text += InBraces ? "{" : "";
    for (size_t Index = 0; Index < partCount(Type); ++Index) {
      Text += !Index ? "" : InBraces ? "," : " ";
      if (Type.Kind == TypeKind::Union && !Type.Members[Index].Name.empty())
        Text += "." + Type.Members[Index].Name + "=";
      format(Interface, partOf(Interface, At, Index), Bytes, InBraces, Text);
    }
    Text += InBraces ? "}" : "";
    return;
  }
  unsigned Width = At.BitWidth ? At.BitWidth : 8 * Type.Size;
  APInt Bits(alignTo(At.BitOffset % 8 + std::max(Width, 1U), 8), 0);
  for (auto [Index, Byte] :
       enumerate(Bytes.substr(At.BitOffset / 8, Bits.getBitWidth() / 8)))
    Bits.insertBits(static_cast<uint8_t>(Byte), 8 * Index, 8);
  Bits = Bits.extractBits(std::max(Width, 1U), At.BitOffset % 8);
  TypeKind Kind = Type.Kind == TypeKind::Enum
                      ? Interface.Types[Type.Element].Kind
                      : Type.Kind;
  Text += Kind == TypeKind::Float
              ? formatFloat(Type, Bits)
              : toString(Bits, 10, Kind == TypeKind::Signed);
}

std::string formatValues(const KernelInterface &Interface, TypeId Type,
                         StringRef Bytes) {
  std::string Text;
  uint64_t Size = Interface.Types[Type].Size;
  for (uint64_t Offset = 0; Size && Offset + Size <= Bytes.size();
       Offset += Size) {
    Text += Offset ? " " : "";
    format(Interface, {Type, 8 * Offset}, Bytes, /*InBraces=*/false, Text);
  }
  return Text;
}

} // namespace gpucc
