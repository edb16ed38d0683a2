// printf, assert and abort on SPIR-V, through the runtime's message buffer.

#include "../Library.h"
#include "gpucc/Offload/Messages.h"

/// These two become a hidden argument, and a return from the kernel.
global struct MessageBuffer *__gpucc_messages(void) __attribute__((const));
__attribute__((noreturn)) void __gpucc_exit(void);

/// Each writes at \p at, unless \p record is null, and returns the next offset.
static uint put_text(global char *record, uint at, const char *text, long limit) {
  for (; limit != 0 && *text; --limit, ++at, ++text)
    if (record)
      record[at] = *text;
  if (record)
    record[at] = 0;
  return at / 8 * 8 + 8;
}

static uint put_word(global char *record, uint at, ulong word) {
  if (record)
    *(global ulong *)(record + at) = word;
  return at + 8;
}

static bool is_modifier(char c) {
  return c == '-' || c == '+' || c == ' ' || c == '#' || c == '\'' || c == 'h' ||
         c == 'l' || c == 'L' || c == 'j' || c == 'z' || c == 't' || c == 'q';
}

/// \p texts says if any word may be the address of a string.
static uint put_record(global char *record, const char *format, const ulong *words, uint count,
                       bool texts) {
  uint at = put_text(record, sizeof(struct MessageRecord), format, -1), next = 0;
  bool converting = false;
  // A precision bounds a string, which then need not have a terminator.
  long precision = -1;
  // Those of an OpenCL vector; negative unless the conversion has a `v`.
  int lanes = -1;
  for (char c; (c = *format++);) {
    if (!converting || c == '%') {
      converting = !converting && c == '%';
      precision = lanes = -1;
    } else if (c == 'v') {
      lanes = 0;
    } else if (c == '.') {
      precision = 0;
    } else if (c >= '0' && c <= '9' && lanes >= 0) {
      lanes = (10 * lanes + (c - '0')) % 100;
    } else if (c >= '0' && c <= '9') {
      precision = precision < 0 ? -1 : 10 * precision + (c - '0');
    } else if (!is_modifier(c)) {
      for (; lanes > 1; --lanes)
        at = put_word(record, at, next < count ? words[next++] : 0);
      ulong word = next < count ? words[next++] : 0;
      if (texts && c == 's' && word)
        at = put_text(record, at, (const char *)word, precision);
      else
        // The second is "(null)".
        at = put_word(record, at, c == 's' ? 0x296c6c756e28 : word);
      if (c == '*' && precision == 0)
        precision = (int)word;
      converting = c == '*';
    }
  }
  return at;
}

__attribute__((noinline, cold)) static int post(global struct MessageBuffer *buffer, uint kind,
                                          const char *format, const ulong *words, uint count,
                                          bool texts) {
  uint size = put_record(0, format, words, count, texts);
  uint at = __atomic_load_n(&buffer->Used, __ATOMIC_RELAXED);
  do
    if (size > buffer->Capacity - at)
      return __atomic_fetch_add(&buffer->Lost, 1, __ATOMIC_RELAXED), -1;
  while (!__atomic_compare_exchange_n(&buffer->Used, &at, at + size, false,
                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  global char *record = (global char *)(buffer + 1) + at;
  *(global struct MessageRecord *)record = (struct MessageRecord){size, kind};
  put_record(record, format, words, count, texts);
  return count;
}

/// The bits of the double that equals a float, for a device without doubles.
__attribute__((const)) ulong __gpucc_promote(uint bits) {
  uint size = bits & 0x7fffffff;
  // A subnormal float is a normal double.
  uint shift = size >> 23 ? 0 : __builtin_clz(size | 1) - 8;
  ulong bias = !size ? 0 : size >> 23 == 255 ? 2047 - 255 : 1023 - 127 - shift;
  return (ulong)(bits >> 31) << 63 | (((ulong)size << shift << 29) + (bias << 52));
}

/// What a call to printf becomes, with each argument widened to a word.
int __gpucc_printf(const char *format, const ulong *words, uint count, int texts) {
  return post(__gpucc_messages(), MessagePrint, format, words, count, texts);
}

void __assert_fail(const char *condition, const char *file, uint line, const char *function) {
  static const global char format[] =
      "%s:%u: %s: block [%u,%u,%u], thread [%u,%u,%u]: Assertion `%s' failed.\n";
  ulong words[] = {(ulong)file,     line,            (ulong)function, get_group_id(0),
                   get_group_id(1), get_group_id(2), get_local_id(0), get_local_id(1),
                   get_local_id(2), (ulong)condition};
  post(__gpucc_messages(), MessageError, format, words, sizeof words / sizeof *words, true);
  __gpucc_messages()->Failure = FailureAssert;
  __gpucc_exit();
}

/// What a trap becomes.
void __gpucc_trap(void) {
  __gpucc_messages()->Failure = FailureTrap;
  __gpucc_exit();
}

/// Ends a call through a pointer that is to no function of this module.
void __gpucc_stray_call(void) {
  static const global char text[] =
      "A virtual or indirect call is to a function that the kernel's own file does not have. "
      "To call into another file, compile both with -fgpu-rdc.\n";
  post(__gpucc_messages(), MessageError, text, 0, 0, false);
  __gpucc_trap();
}
