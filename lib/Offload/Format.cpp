// Formats a kernel's printf record. Each conversion goes to the host's own
// printf, with a value of the type that its length modifier names.

#include "gpucc/Offload/Format.h"
#include "gpucc/Offload/Messages.h"
#include <algorithm>
#include <cstdio>
#include <cstring>

namespace gpucc::offload {
namespace {

/// A record that ends early gives zeros and empty strings.
class Pieces {
public:
  explicit Pieces(std::string_view Body) : Rest(Body) {}

  template <typename T> T value() {
    T Value = {};
    if (Rest.size() >= 8)
      memcpy(static_cast<void *>(&Value), Rest.data(), sizeof Value);
    skip(8);
    return Value;
  }

  std::string string() {
    std::string Text(Rest.substr(0, Rest.find('\0')));
    skip(Text.size() / 8 * 8 + 8);
    return Text;
  }

private:
  void skip(size_t Bytes) { Rest.remove_prefix(std::min(Bytes, Rest.size())); }

  std::string_view Rest;
};

} // namespace

template <typename T>
static std::string print(const std::string &Conversion, T Value) {
  int Length = snprintf(nullptr, 0, Conversion.c_str(), Value);
  std::string Text(std::max(Length, 0), '\0');
  if (Length > 0)
    snprintf(Text.data(), Length + 1, Conversion.c_str(), Value);
  return Text;
}

static std::string takeAny(const char *&Format, const char *Characters) {
  std::string Taken(Format, strspn(Format, Characters));
  Format += Taken.size();
  return Taken;
}

static bool take(const char *&Format, char C) {
  bool IsNext = *Format == C;
  Format += IsNext;
  return IsNext;
}

static std::string number(const std::string &Spec, const std::string &Length,
                          char Kind, Pieces &Values) {
  // A device's long double is a double.
  if (strchr("aAeEfFgG", Kind))
    return print(Spec + Kind, Values.value<double>());
  if (Length == "h" || Length == "hh")
    return print(Spec + Length + Kind, Values.value<int>());
  if (Length.empty() || Length[0] == 'h')
    return print(Spec + Kind, Values.value<int>());
  return print(Spec + "ll" + Kind, Values.value<long long>());
}

/// Formats the conversion that starts at \p Format, and moves past it.
static std::string convert(const char *&Format, Pieces &Values) {
  const char *Start = Format++;
  const char *Digits = "0123456789";
  std::string Spec = "%" + takeAny(Format, "-+ #0'");
  if (!take(Format, '*'))
    Spec += takeAny(Format, Digits);
  else if (int Width = Values.value<int>())
    Spec += std::to_string(Width);
  if (take(Format, '.')) {
    if (!take(Format, '*'))
      Spec += "." + takeAny(Format, Digits);
    else if (int Precision = Values.value<int>(); Precision >= 0)
      Spec += "." + std::to_string(Precision);
  }
  // OpenCL's vectors.
  unsigned Lanes = 1;
  if (take(Format, 'v'))
    Lanes = std::clamp(std::stoi("0" + takeAny(Format, Digits).substr(0, 2)), 1,
                       16);
  std::string Length = takeAny(Format, "hljztLq");
  char Kind = *Format;
  if (!Kind)
    return Start;
  ++Format;

  if (strchr("diouxXaAeEfFgG", Kind)) {
    std::string Text = number(Spec, Length, Kind, Values);
    while (--Lanes)
      Text += "," + number(Spec, Length, Kind, Values);
    return Text;
  }
  switch (Kind) {
  case 'c':
    return print(Spec + Kind, Values.value<int>());
  case 's':
    return print(Spec + Kind, Values.string().c_str());
  case 'p':
    return print(Spec + Kind, Values.value<void *>());
  case 'n':
    Values.value<void *>();
    return "";
  case '%':
    return "%";
  default:
    return {Start, Format};
  }
}

std::string formatRecord(std::string_view Body) {
  Pieces Values(Body);
  std::string Format = Values.string(), Text;
  for (const char *Next = Format.c_str(); *Next;)
    if (*Next == '%')
      Text += convert(Next, Values);
    else
      Text += *Next++;
  return Text;
}

bool printRecords(std::string_view Records) {
  MessageRecord Record;
  while (Records.size() >= sizeof Record) {
    memcpy(&Record, Records.data(), sizeof Record);
    if (Record.Size < sizeof Record || Record.Size > Records.size())
      return false;
    std::string Text = formatRecord(
        Records.substr(sizeof Record, Record.Size - sizeof Record));
    if (Record.Kind == MessageError)
      fflush(stdout);
    fwrite(Text.data(), 1, Text.size(),
           Record.Kind == MessageError ? stderr : stdout);
    Records.remove_prefix(Record.Size);
  }
  return true;
}

} // namespace gpucc::offload
