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

void __cxa_pure_virtual(void) { __builtin_trap(); }
void __cxa_deleted_virtual(void) { __builtin_trap(); }
