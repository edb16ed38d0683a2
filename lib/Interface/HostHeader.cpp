// Writes a header that declares the kernels' argument types for a host.
//
// Every member is declared with a type of a fixed size, and every gap is a
// member of its own, so the host's compiler has no choice left to make. Static
// assertions prove it. A vector is an array of its storage, so float3 is four
// floats, and base classes are merged into the class that derives from them.

#include "VulkanHeader.h"
#include "gpucc/Interface/Reports.h"
#include <algorithm>
#include <regex>

namespace gpucc {
namespace {

using std::to_string;

constexpr char Preamble[] = R"(#pragma once

#include <stddef.h>
#include <stdint.h>

#ifndef GPUCC_ASSERT
#ifdef __cplusplus
#define GPUCC_ASSERT(condition) static_assert(condition, #condition)
#else
#define GPUCC_ASSERT(condition) _Static_assert(condition, #condition)
#endif
#endif
)";

/// C puts the name between these two.
struct Declarator {
  std::string Before, After;
  /// What the host's compiler will align it to.
  uint64_t Align = 1;
};

/// The record that is being written.
struct Draft {
  std::string Name;
  HostScope Members;
  std::vector<std::pair<std::string, uint64_t>> Offsets;
};

class HeaderWriter {
public:
  explicit HeaderWriter(const KernelInterface &Interface)
      : Interface(Interface) {}
  std::string write(const std::vector<VulkanNeed> *Needs);

private:
  void declareUsed(TypeId Id, const std::string &Spelling,
                   const std::string &Hint);
  Declarator declarator(TypeId Id, const std::string &Hint);
  std::string declareRecord(TypeId Id, const std::string &Hint);
  std::string declareEnum(const TypeLayout &Type);
  void mergeBases(const TypeLayout &Record, uint64_t Base,
                  std::vector<Member> &Out) const;
  std::string body(const TypeLayout &Record, uint64_t Base,
                   const std::string &Indent, Draft &D);

  const KernelInterface &Interface;
  HostScope Globals;
  std::string Text;
  std::map<TypeId, std::string> Names;
  /// By name and definition, as linked modules each bring their own copy.
  std::map<std::string, std::string> Written;
  std::vector<std::pair<TypeId, std::string>> Uses;
};

} // namespace

static Declarator bytes(uint64_t Size) {
  return {"uint8_t ", "[" + to_string(Size) + "]"};
}

static Declarator integer(uint64_t Size, bool Signed) {
  if (Size != 1 && Size != 2 && Size != 4 && Size != 8)
    return bytes(Size);
  return {(Signed ? "int" : "uint") + to_string(8 * Size) + "_t ", "", Size};
}

Declarator HeaderWriter::declarator(TypeId Id, const std::string &Hint) {
  const TypeLayout &Type = Interface.Types[Id];
  switch (Type.Kind) {
  case TypeKind::Float:
    if (Type.Size == 4 || Type.Size == 8)
      return {Type.Size == 4 ? "float " : "double ", "", Type.Size};
    break;
  case TypeKind::Vector:
  case TypeKind::Array: {
    Declarator Element = declarator(Type.Element, Hint);
    uint64_t Stride = std::max<uint64_t>(1, Interface.Types[Type.Element].Size);
    Element.After.insert(0, "[" + to_string(Type.Size / Stride) + "]");
    return Element;
  }
  case TypeKind::Pointer:
    if (Type.Size == 8 && Type.Space != AddressSpace::Local &&
        Type.Space != AddressSpace::Private)
      return {Type.ReadOnly ? "const void *" : "void *", "", 8};
    break;
  case TypeKind::Struct:
  case TypeKind::Union:
    if (Type.Size == 0)
      break;
    return {std::string(nameOf(Type.Kind)) + " " + declareRecord(Id, Hint) +
                " ",
            "", Type.Align};
  case TypeKind::Enum:
    declareEnum(Type);
    return declarator(Type.Element, Hint);
  default:
    break;
  }
  return integer(Type.Size, Type.Kind == TypeKind::Signed);
}

/// C leaves the size of an enumeration open, so its name goes to an integer.
std::string HeaderWriter::declareEnum(const TypeLayout &Type) {
  std::string Key = "enum " + Type.Name;
  for (const Enumerator &E : Type.Enumerators)
    Key += " " + E.Name + "=" + to_string(E.Value);
  auto [Entry, IsNew] = Written.try_emplace(Key);
  if (!IsNew)
    return Entry->second;

  Declarator Integer = declarator(Type.Element, "");
  Text += "\n";
  if (!Type.Name.empty()) {
    Entry->second = Globals.claim(Type.Name);
    Text += "typedef " + Integer.Before + Entry->second + Integer.After + ";\n";
  }
  for (const Enumerator &E : Type.Enumerators) {
    std::string Name = Globals.claim(E.Name);
    if (E.Value >= INT32_MIN && E.Value <= INT32_MAX)
      Text += "enum { " + Name + " = " + to_string(E.Value) + " };\n";
    else
      Text += "#define " + Name + " ((" + Integer.Before + ")" +
              to_string(static_cast<uint64_t>(E.Value)) + "ULL)\n";
  }
  return Entry->second;
}

void HeaderWriter::mergeBases(const TypeLayout &Record, uint64_t Base,
                              std::vector<Member> &Out) const {
  for (Member M : Record.Members) {
    M.BitOffset += Base;
    if (M.IsBase)
      mergeBases(Interface.Types[M.Type], M.BitOffset, Out);
    else
      Out.push_back(std::move(M));
  }
}

/// From the keyword to the closing brace, with "@" where the tag goes.
std::string HeaderWriter::body(const TypeLayout &Record, uint64_t Base,
                               const std::string &Indent, Draft &D) {
  std::vector<Member> Members;
  mergeBases(Record, 0, Members);
  std::stable_sort(Members.begin(), Members.end(),
                   [](const Member &A, const Member &B) {
                     return A.BitOffset < B.BitOffset;
                   });
  bool IsUnion = Record.Kind == TypeKind::Union, NeedsPacking = false;
  std::string Lines, Inner = Indent + "  ";
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Bits) {
    if (Bits <= End)
      return;
    if (uint64_t Loose = std::min(Bits - End, -End % 8); Loose && !IsUnion) {
      Lines += Inner + "uint8_t : " + to_string(Loose) + ";\n";
      End += Loose;
    }
    if (uint64_t Whole = (IsUnion ? Bits : Bits - End) / 8)
      Lines += Inner + "uint8_t " + D.Members.claim("padding") + "[" +
               to_string(Whole) + "];\n";
    if (uint64_t Loose = (Bits - End) % 8; Loose && !IsUnion)
      Lines += Inner + "uint8_t : " + to_string(Loose) + ";\n";
  };

  for (auto M = Members.begin(); M != Members.end(); ++M) {
    const TypeLayout &Type = Interface.Types[M->Type];
    if (Type.Size == 0 && Type.Kind != TypeKind::Array)
      continue;
    // The next member may lie in this one's tail padding.
    uint64_t Bits = M->BitWidth ? M->BitWidth : 8 * Type.Size;
    bool Overlaps = !IsUnion && M + 1 != Members.end() &&
                    M[1].BitOffset < M->BitOffset + Bits;
    if (Overlaps)
      Bits = M[1].BitOffset - M->BitOffset;
    PadTo(M->BitOffset);
    End = std::max(End, M->BitOffset + Bits);

    uint64_t Align = Type.Align;
    if (M->Name.empty() && Type.isRecord() && !Overlaps) {
      std::string Nested = body(Type, Base + M->offset(), Inner, D);
      Lines +=
          Inner + "__extension__ " + Nested.erase(Nested.find('@'), 2) + ";\n";
    } else {
      Declarator As = Overlaps ? bytes(Bits / 8)
                               : declarator(M->Type, D.Name + "_" + M->Name);
      std::string Name = D.Members.claim(M->Name);
      Align = As.Align;
      Lines += Inner + (M->BitWidth || !Bits ? "__extension__ " : "") +
               As.Before + Name +
               (M->BitWidth ? " : " + to_string(M->BitWidth) : As.After) +
               "; " + hostComment(M->TypeName) + "\n";
      if (!M->BitWidth)
        D.Offsets.emplace_back(Name, Base + M->offset());
      Uses.emplace_back(M->Type, M->TypeName);
    }
    NeedsPacking |= M->BitWidth || M->offset() % Align || Align > Record.Align;
  }
  PadTo(8 * Record.Size);
  return std::string(nameOf(Record.Kind)) + " __attribute__((" +
         (NeedsPacking ? "packed, " : "") + "aligned(" +
         to_string(Record.Align) + "))) @ {\n" + Lines + Indent + "}";
}

std::string HeaderWriter::declareRecord(TypeId Id, const std::string &Hint) {
  if (auto Known = Names.find(Id); Known != Names.end())
    return Known->second;
  const TypeLayout &Type = Interface.Types[Id];
  Draft D = {Type.Name.empty() ? Hint : Type.Name};
  std::string Body = body(Type, 0, "", D);
  auto [Entry, IsNew] = Written.try_emplace(D.Name + " " + Body);
  if (!IsNew)
    return Names[Id] = Entry->second;

  const std::string &Name = Names[Id] = Entry->second = Globals.claim(D.Name);
  Text +=
      "\ntypedef " + Body.replace(Body.find('@'), 1, Name) + " " + Name + ";\n";
  Text +=
      "GPUCC_ASSERT(sizeof(" + Name + ") == " + to_string(Type.Size) + ");\n";
  Text += "GPUCC_ASSERT(__alignof__(" + Name + ") == " + to_string(Type.Align) +
          ");\n";
  for (const auto &[Member, Offset] : D.Offsets)
    Text += "GPUCC_ASSERT(offsetof(" + Name + ", " + Member +
            ") == " + to_string(Offset) + ");\n";
  return Name;
}

/// Declares what a use of a type leads to, and the typedef that it goes by.
void HeaderWriter::declareUsed(TypeId Id, const std::string &Spelling,
                               const std::string &Hint) {
  // A typedef that hides a pointer or an array is not a name of the record.
  auto Levels = std::count_if(Spelling.begin(), Spelling.end(), [](char C) {
    return C == '*' || C == '&' || C == '[';
  });
  for (size_t Steps = Interface.Types.size(); Steps; --Steps, --Levels) {
    TypeKind Kind = Interface.Types[Id].Kind;
    if (Kind != TypeKind::Pointer && Kind != TypeKind::Array)
      break;
    Id = Interface.Types[Id].Element;
  }
  const TypeLayout &Type = Interface.Types[Id];
  std::string Name;
  if (Type.isRecord() && Type.Size)
    Name = declareRecord(Id, Hint);
  else if (Type.Kind == TypeKind::Enum)
    Name = declareEnum(Type);

  static const std::regex Alias(
      R"((?:(?:const|volatile|__[a-z]+) )*(\w+)(?: ?[*&\[].*)?)");
  std::smatch Match;
  constexpr size_t MaxSpelling = 1000;
  if (!Name.empty() && Levels == 0 && Spelling.size() < MaxSpelling &&
      std::regex_match(Spelling, Match, Alias) && Match[1] != Type.Name &&
      !Globals.has(Match[1]))
    Text += "typedef " + Name + " " + Globals.claim(Match[1].str()) + ";\n";
}

std::string HeaderWriter::write(const std::vector<VulkanNeed> *Needs) {
  Text = hostComment("The argument types of kernels for " + Interface.Target +
                     ". Generated by gpucc; do not edit.") +
         "\n" + Preamble;
  std::string Kernels;
  ArgumentTypes Typedefs;
  for (const FunctionInterface *Kernel : Interface.kernels()) {
    Kernels += "\n" + hostComment(signatureOf(*Kernel)) + "\n";
    for (const Parameter &P : Kernel->Arguments) {
      std::string Name = Kernel->Name + "_" + P.Name;
      declareUsed(P.Type, P.TypeName, Name + "_record");
      // A buffer's element, or the value itself.
      const TypeLayout &Type = Interface.typeOf(P);
      TypeId Value = Type.Kind == TypeKind::Pointer ? Type.Element : P.Type;
      TypeKind Kind = Interface.Types[Value].Kind;
      if (!Interface.Types[Value].Size || Kind == TypeKind::Image ||
          Kind == TypeKind::Sampler || Kind == TypeKind::Opaque)
        continue;
      Declarator As = declarator(Value, Name + "_record");
      Kernels += "typedef " + As.Before +
                 (Typedefs[&P] = Globals.claim(Name + "_t")) + As.After + ";\n";
    }
  }
  // Declaring a record finds more uses.
  while (!Uses.empty())
    for (const auto &[Id, Spelling] : std::exchange(Uses, {}))
      declareUsed(Id, Spelling, "unnamed");
  if (Interface.IsVulkan)
    Kernels += forVulkan(Interface, Typedefs, Needs, Globals);
  return Text + Kernels;
}

std::string toHeader(const KernelInterface &Interface) {
  return HeaderWriter(Interface).write(nullptr);
}

std::string toHeader(const KernelInterface &Interface,
                     const std::vector<VulkanNeed> &Needs) {
  return HeaderWriter(Interface).write(&Needs);
}

} // namespace gpucc
