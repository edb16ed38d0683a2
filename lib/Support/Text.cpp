#include "gpucc/Support/Text.h"
#include "gpucc/Support/Files.h"
#include "gpucc/Support/Limits.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace gpucc {

Error decodeText(std::unique_ptr<MemoryBuffer> &Text) {
  StringRef Bytes = Text->getBuffer(), Name = Text->getBufferIdentifier();
  if (Bytes.size() > limits::InputBytes)
    return createStringError("'" + Name + "' is larger than the limit of " +
                             Twine(limits::InputBytes >> 20) + " MiB");
  ArrayRef<char> Units(Bytes.begin(), Bytes.end());
  bool Is32Bit = Bytes.starts_with({"\xff\xfe\0\0", 4}) ||
                 Bytes.starts_with({"\0\0\xfe\xff", 4});
  std::string Narrow;
  if (Is32Bit || hasUTF16ByteOrderMark(Units)) {
    if (!(Is32Bit ? convertUTF32ToUTF8String(Units, Narrow)
                  : convertUTF16ToUTF8String(Units, Narrow)))
      return createStringError("'" + Name + "' is damaged UTF-16 or UTF-32");
    Bytes = Narrow;
  }
  Bytes.consume_front("\xef\xbb\xbf");
  if (Bytes.contains('\0'))
    return createStringError(
        "'" + Name +
        "' has NUL bytes: it is not text, or is UTF-16 or UTF-32 without a "
        "byte-order mark; save it as UTF-8");
  if (Bytes.begin() != Units.begin())
    Text = MemoryBuffer::getMemBufferCopy(Bytes, Name);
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
