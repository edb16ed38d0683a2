// Bytes inside JSON.

#ifndef GPUCC_INTERFACE_HEX_H
#define GPUCC_INTERFACE_HEX_H

#include <stdexcept>
#include <string>

namespace gpucc {

inline constexpr std::string_view HexDigits = "0123456789abcdef";

inline std::string toHex(std::string_view Bytes) {
  std::string Text;
  for (unsigned char Byte : Bytes)
    Text += {HexDigits[Byte >> 4], HexDigits[Byte & 15]};
  return Text;
}

inline std::string fromHex(std::string_view Text) {
  if (Text.size() % 2 || Text.find_first_not_of(HexDigits) != std::string::npos)
    throw std::runtime_error("some bytes are not hexadecimal");
  auto Value = [](char C) { return C <= '9' ? C - '0' : C - 'a' + 10; };
  std::string Bytes;
  for (size_t I = 0; I < Text.size(); I += 2)
    Bytes += static_cast<char>(Value(Text[I]) << 4 | Value(Text[I + 1]));
  return Bytes;
}

} // namespace gpucc

#endif
