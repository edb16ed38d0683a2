// What the C++ library's constexpr functions call where their arguments are not
// constants, as in std::string_view and std::equal.

size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length])
    ++length;
  return length;
}

const uchar *memchr(const uchar *bytes, int wanted, size_t count) {
  for (size_t i = 0; i < count; ++i)
    if (bytes[i] == (uchar)wanted)
      return bytes + i;
  return 0;
}

int memcmp(const uchar *left, const uchar *right, size_t count) {
  for (size_t i = 0; i < count; ++i)
    if (left[i] != right[i])
      return left[i] - right[i];
  return 0;
}
