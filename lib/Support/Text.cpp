#include "gpucc/Support/Text.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Limits.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace gpucc {

static constexpr StringLiteral MarkOfUTF8 = "\xef\xbb\xbf";

/// With no mark, the first character is ASCII in all the languages that we
/// read.
bool isWideText(StringRef Start) {
  return Start.starts_with("\xff\xfe") || Start.starts_with("\xfe\xff") ||
         Start.take_front(2).contains('\0');
}

static bool narrow(StringRef Bytes, std::string &Text) {
  StringRef Zeros("\0\0", 2);
  bool IsBigEndian = Bytes[0] == '\0' || Bytes.starts_with("\xfe\xff");
  bool Is32Bit = Bytes.substr(IsBigEndian ? 0 : 2, 2) == Zeros;
  size_t Unit = Is32Bit ? 4 : 2;
  if (Bytes.size() % Unit)
    return false;
  std::vector<char> Units(Bytes.begin(), Bytes.end());
  if (IsBigEndian != sys::IsBigEndianHost)
    for (auto At = Units.begin(); At != Units.end(); At += Unit)
      std::reverse(At, At + Unit);
  return (Is32Bit ? convertUTF32ToUTF8String(Units, Text)
                  : convertUTF16ToUTF8String(Units, Text)) &&
         Text.find('\0') == std::string::npos;
}

Error decodeText(std::unique_ptr<MemoryBuffer> &Text) {
  StringRef Bytes = Text->getBuffer(), Name = Text->getBufferIdentifier();
  if (Bytes.size() > limits::InputBytes)
    return createStringError("'" + Name + "' is larger than the limit of " +
                             Twine(limits::InputBytes >> 20) + " MiB");
  std::string Narrow;
  if (Bytes.consume_front(MarkOfUTF8))
    Text = MemoryBuffer::getMemBufferCopy(Bytes, Name);
  else if (isWideText(Bytes) && narrow(Bytes, Narrow))
    Text = MemoryBuffer::getMemBufferCopy(Narrow, Name);
  else if (isWideText(Bytes))
    return createStringError("'" + Name +
                             "' is not text, or is damaged UTF-16 or UTF-32");
  return Error::success();
}

Expected<std::unique_ptr<MemoryBuffer>> readText(StringRef Path) {
  auto Text = readFile(Path);
  if (Text)
    if (Error E = decodeText(*Text))
      return E;
  return Text;
}

} // namespace gpucc
