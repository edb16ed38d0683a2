#include "DynamicLoader.h"
#include "Error.h"
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>

void gpucc::hip::requireLoaderIsFree(const char *Driver) {
  void *Frames[256];
  for (int I = backtrace(Frames, std::size(Frames)); I--;) {
    Dl_info Caller;
    if (dladdr(Frames[I], &Caller) && Caller.dli_sname &&
        (!strcmp(Caller.dli_sname, "dlopen") ||
         !strcmp(Caller.dli_sname, "dlclose")))
      fail(
          hipErrorNotSupported,
          std::string(Driver) + " cannot load a kernel during " +
              Caller.dli_sname +
              "; launch it outside the library's constructors and destructors");
  }
}
