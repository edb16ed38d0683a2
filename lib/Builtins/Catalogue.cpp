#include "gpucc/Builtins/Catalogue.h"
#include "gpucc/SPIRV/Requirements.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gpucc {
namespace {

using spirv::Capability;
constexpr unsigned Many = Builtin::Many;

struct Row {
  StringLiteral Names;
  BuiltinGroup Group;
  StringLiteral Instruction;
  unsigned MinArguments, MaxArguments;
  Capability Needs;
};

constexpr Row Rows[] = {
#define BUILTIN(Names, Group, Instruction, Min, Max, Needs)                    \
  {Names, BuiltinGroup::Group, Instruction, Min, Max, Capability::Needs},
#include "gpucc/Builtins/Builtins.def"
};

} // namespace

static bool matches(StringRef Pattern, StringRef Name) {
  while (!Pattern.empty() && !Name.empty() && Pattern[0] == Name[0]) {
    Pattern = Pattern.drop_front();
    Name = Name.drop_front();
  }
  if (!Pattern.consume_front("{"))
    return Pattern == "*" || (Pattern.empty() && Name.empty());
  std::pair<StringRef, StringRef> Halves = Pattern.split('}');
  return any_of(split(Halves.first, ','), [&](StringRef Choice) {
    return Name.starts_with(Choice) &&
           matches(Halves.second, Name.drop_front(Choice.size()));
  });
}

static std::string initialsOf(StringRef Pattern) {
  if (!Pattern.consume_front("{"))
    return Pattern.take_front().str();
  auto [Choices, Rest] = Pattern.split('}');
  std::string Initials;
  for (StringRef Choice : split(Choices, ','))
    Initials += initialsOf(Choice.empty() ? Rest : Choice);
  return Initials;
}

/// In the table's order, those that may match a name that begins so.
static ArrayRef<const Row *> rowsWithInitial(unsigned char Initial) {
  static const auto Index = [] {
    std::array<SmallVector<const Row *, 0>, 256> ByInitial;
    for (const Row &R : Rows)
      for (unsigned char C : initialsOf(R.Names))
        if (ByInitial[C].empty() || ByInitial[C].back() != &R)
          ByInitial[C].push_back(&R);
    return ByInitial;
  }();
  return Index[Initial];
}

/// The name of a function in the global namespace; empty for any other.
static StringRef plainName(StringRef Symbol) {
  size_t Length = 0;
  if (!Symbol.consume_front("_Z"))
    return Symbol;
  return Symbol.consumeInteger(10, Length) ? "" : Symbol.take_front(Length);
}

bool isDirectSPIRVName(StringRef Symbol) {
  return plainName(Symbol).starts_with("__spirv_");
}

/// As the demangler spells them: "unsigned int vector[4]", "float volatile
/// AS1*".
static SmallVector<std::string> parameterTypes(StringRef Symbol) {
  std::string Text = demangle(Symbol);
  SmallVector<std::string> Types;
  for (StringRef Type :
       split(StringRef(Text).split('(').second.rsplit(')').first, ", "))
    if (!Type.empty())
      Types.push_back(Type.str());
  return Types;
}

static StringRef scalarOf(StringRef Type) {
  Type.consume_front("_Atomic ");
  return Type.take_while([](char C) { return isAlnum(C) || C == '_'; });
}

static bool isFloating(StringRef Type) {
  return is_contained({"half", "float", "double", "_Float16"}, scalarOf(Type));
}

static unsigned pointeeBytes(StringRef Type) {
  if (!Type.ends_with("*"))
    return 0;
  Type.consume_front("unsigned ");
  unsigned Lanes = 1;
  Type.split("vector[").second.consumeInteger(10, Lanes);
  return PowerOf2Ceil(Lanes) * StringSwitch<unsigned>(scalarOf(Type))
                                   .Cases("short", "half", "_Float16", 2)
                                   .Cases("int", "float", 4)
                                   .Cases("long", "double", 8)
                                   .Default(1);
}

static bool isBuiltinType(StringRef Type) {
  StringRef Scalar = scalarOf(Type);
  return !Type.contains('&') &&
         (isFloating(Type) || Scalar.empty() || Scalar.starts_with("ocl_") ||
          Scalar.starts_with("memory_") ||
          Scalar.starts_with("intel_sub_group") ||
          is_contained({"void", "bool", "char", "signed", "unsigned", "short",
                        "int", "long", "ndrange_t"},
                       Scalar));
}

static std::string instructionFor(const Row &R, StringRef Name,
                                  StringRef FirstType) {
  SmallVector<StringRef, 3> ByType;
  R.Instruction.split(ByType, '|');
  size_t Choice = isFloating(FirstType)               ? 2
                  : scalarOf(FirstType) == "unsigned" ? 1
                                                      : 0;
  StringRef Chosen = ByType[std::min(Choice, ByType.size() - 1)];
  auto [Before, After] = Chosen.split('$');
  return Chosen.contains('$') ? (Before + Name + After).str() : Chosen.str();
}

/// `__spirv_IAdd`, `__spirv_ocl_sin` or `__spirv_BuiltInWorkDim`, perhaps with
/// a suffix such as `_Rint4` for the result.
static std::optional<Builtin> findDirect(StringRef Name) {
  Builtin Found = {Name.str(), BuiltinGroup::Direct, "", 0, Many};
  Name.consume_front("__spirv_");
  const spirv::Rule *Rule = nullptr;
  if (Name.consume_front("ocl_")) {
    Rule = spirv::extendedRules("OpenCL.std")
               .find(Name.split("_R").first.rtrim('_'));
  } else if (Name.consume_front("BuiltIn")) {
    Rule = spirv::operandRules(SPV_OPERAND_TYPE_BUILT_IN).find(Name);
    Found.Instruction = "BuiltIn ";
    Found.MaxArguments = 1;
  } else {
    Name = Name.take_while(isAlnum);
    Rule = spirv::opcodeRules().find("Op" + Name.str());
    // The grammar keeps only the core name of an extension that was promoted.
    if (!Rule && Name.consume_back("KHR"))
      Rule = spirv::opcodeRules().find("Op" + Name.str());
  }
  if (!Rule)
    return std::nullopt;
  Found.Instruction += Rule->Name;
  if (Found.MaxArguments == Many) {
    Found.MinArguments = Rule->MinOperands;
    Found.MaxArguments = Rule->MaxOperands;
  }
  if (!Rule->Capabilities.empty() &&
      !is_contained(Rule->Capabilities, Capability::Kernel))
    Found.Needs = Rule->Capabilities[0];
  return Found;
}

std::optional<Builtin> findBuiltin(StringRef Symbol, unsigned ArgumentCount) {
  StringRef Name = plainName(Symbol);
  bool IsMangled = Name != Symbol;
  // Overloaded built-ins are mangled, so a plain `min` is somebody's own.
  if (Name.empty() ||
      (!IsMangled && !Name.starts_with("__") && Name != "printf"))
    return std::nullopt;

  const Row *Best = nullptr;
  unsigned Min = Many, Max = 0;
  auto Fits = [&](const Row &R) {
    return ArgumentCount >= R.MinArguments && ArgumentCount <= R.MaxArguments;
  };
  for (const Row &R : make_pointee_range(rowsWithInitial(Name[0]))) {
    if (!matches(R.Names, Name))
      continue;
    if (!Best || (!Fits(*Best) && Fits(R)))
      Best = &R;
    Min = std::min(Min, R.MinArguments);
    Max = std::max(Max, R.MaxArguments);
  }
  if (!Best)
    return isDirectSPIRVName(Symbol) ? findDirect(Name) : std::nullopt;

  SmallVector<std::string> Types =
      IsMangled ? parameterTypes(Symbol) : SmallVector<std::string>();
  StringRef First = Types.empty() ? "" : StringRef(Types[0]);
  Builtin Found = {Name.str(), Best->Group, instructionFor(*Best, Name, First),
                   Min,        Max,         Best->Needs};
  Found.HasForeignTypes =
      !isDirectSPIRVName(Symbol) && !all_of(Types, isBuiltinType);
  for (auto [Index, Type] : enumerate(ArrayRef(Types).take_front(32)))
    Found.UnsignedArguments |= uint32_t(scalarOf(Type) == "unsigned") << Index;
  Found.PointeeBytes = pointeeBytes(First);
  if (Found.Group == BuiltinGroup::Atomic &&
      StringRef(Found.Instruction).ends_with("EXT")) {
    Found.Group = BuiltinGroup::AtomicFloat;
    Found.Needs = spirv::floatAtomicCapability(
        StringRef(Found.Instruction).contains("Add"),
        scalarOf(First) == "float"    ? 32
        : scalarOf(First) == "double" ? 64
                                      : 16);
  }
  return Found;
}

} // namespace gpucc
