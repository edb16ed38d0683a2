// The heap and failed assertions, which AMD's library takes to the host.

#include "../Library.h"

ulong __ockl_dm_alloc(ulong bytes);
void __ockl_dm_dealloc(ulong address);
ulong __ockl_fprintf_stderr_begin(void);
ulong __ockl_fprintf_append_string_n(ulong message, const char *text, ulong bytes, uint is_last);
ulong __ockl_fprintf_append_args(ulong message, uint count, ulong, ulong, ulong,
                                 ulong, ulong, ulong, ulong, uint is_last);

void *malloc(size_t bytes) { return (void *)__ockl_dm_alloc(bytes); }
void free(void *object) { __ockl_dm_dealloc((ulong)object); }

static ulong append(ulong message, const char *text, bool is_last) {
  ulong bytes = 0;
  while (text[bytes++])
    ;
  return __ockl_fprintf_append_string_n(message, text, bytes, is_last);
}

__attribute__((noinline, cold)) void __assert_fail(const char *condition, const char *file,
                                                   uint line, const char *function) {
  static const global char format[] = "%s:%u: %s: Assertion `%s' failed.\n";
  ulong message = append(__ockl_fprintf_stderr_begin(), format, false);
  message = append(message, file, false);
  message = __ockl_fprintf_append_args(message, 1, line, 0, 0, 0, 0, 0, 0, false);
  append(append(message, function, false), condition, true);
  __builtin_trap();
}
