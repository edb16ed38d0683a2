// C++'s allocation functions, for which a virtual destructor asks even in a
// program that never includes <new>.

#include "Library.h"

void free(void *);

// operator new and new[]; delete and delete[], without and with a size.
void *_Znwm(size_t bytes) { return malloc(bytes); }
void *_Znam(size_t bytes) { return malloc(bytes); }
void _ZdlPv(void *object) { free(object); }
void _ZdaPv(void *object) { free(object); }
void _ZdlPvm(void *object, size_t bytes) { free(object); }
void _ZdaPvm(void *object, size_t bytes) { free(object); }

// The same with an alignment. The address of the whole block lies just before.
void *_ZnwmSt11align_val_t(size_t bytes, size_t alignment) {
  char *block = malloc(bytes + alignment + sizeof(void *));
  if (!block)
    return 0;
  char *first = block + sizeof(void *);
  void **object = (void **)(first + (-(size_t)first & (alignment - 1)));
  object[-1] = block;
  return object;
}
void *_ZnamSt11align_val_t(size_t bytes, size_t alignment) {
  return _ZnwmSt11align_val_t(bytes, alignment);
}
void _ZdlPvSt11align_val_t(void **object, size_t alignment) { free(object ? object[-1] : 0); }
void _ZdaPvSt11align_val_t(void **object, size_t alignment) { free(object ? object[-1] : 0); }
void _ZdlPvmSt11align_val_t(void **object, size_t bytes, size_t alignment) {
  free(object ? object[-1] : 0);
}
void _ZdaPvmSt11align_val_t(void **object, size_t bytes, size_t alignment) {
  free(object ? object[-1] : 0);
}

void __cxa_pure_virtual(void) { __builtin_trap(); }
void __cxa_deleted_virtual(void) { __builtin_trap(); }
