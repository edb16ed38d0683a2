#include "HostNames.h"
#include "gpucc/Interface/Reports.h"
#include <cctype>

namespace gpucc {

/// What a kernel may use as a name, but a host may not: the keywords of C and
/// C++, and what the header's includes and the compilers define.
static bool isReserved(const std::string &Name) {
  static constexpr std::string_view Words =
      " alignas alignof and and_eq asm assert auto bitand bitor bool break "
      "case catch char char8_t"
      " char16_t char32_t class co_await co_return co_yield compl concept "
      "const const_cast"
      " consteval constexpr constinit continue decltype default delete do "
      "double dynamic_cast else"
      " enum errno explicit export extern false float for friend goto i386 if "
      "inline int int8_t"
      " int16_t int32_t int64_t linux long mutable namespace new noexcept not "
      "not_eq NULL nullptr"
      " offsetof operator or or_eq private protected public register "
      "reinterpret_cast requires"
      " restrict return short signed size_t sizeof static static_assert "
      "static_cast struct switch"
      " template this thread_local throw true try typedef typeid typename "
      "typeof typeof_unqual"
      " uint8_t uint16_t uint32_t uint64_t union unix unsigned using virtual "
      "void volatile wchar_t"
      " while xor xor_eq ";
  return Words.find(" " + Name + " ") != std::string_view::npos;
}

std::string HostScope::claim(std::string_view Name) {
  std::string Plain;
  bool Separate = false;
  for (char C : printable(Name)) {
    if (!std::isalnum(static_cast<unsigned char>(C)) && C != '_' &&
        !(C & 0x80)) {
      Separate = !Plain.empty();
      continue;
    }
    Plain += Separate ? std::string{'_', C} : std::string{C};
    Separate = false;
  }
  if (Plain.empty() || std::isdigit(static_cast<unsigned char>(Plain[0])))
    Plain.insert(0, "unnamed");
  if (isReserved(Plain))
    Plain += '_';
  std::string Unique = Plain;
  for (int Number = 2; !Taken.insert(Unique).second; ++Number)
    Unique = Plain + "_" + std::to_string(Number);
  return Unique;
}

std::string hostComment(std::string_view Text) {
  // No two of these in a row, so that none ends the comment, opens another or
  // forms a trigraph.
  std::string Safe;
  for (char C : printable(Text)) {
    char Last = Safe.empty() ? ' ' : Safe.back();
    if ((Last == '*' && C == '/') || (Last == '/' && C == '*') ||
        (Last == '?' && C == '?'))
      Safe += ' ';
    Safe += C;
  }
  return "/* " + Safe + " */";
}

} // namespace gpucc
