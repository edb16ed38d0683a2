// Device code that a program loads for itself.

#include "Lifetime.h"
#include "Registry.h"
#include "Scheduler.h"
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <sys/stat.h>

using namespace gpucc::hip;

namespace {

struct Modules : HandleTable<hipModule_t, Module> {
  Modules() : HandleTable("module") {}
};

/// A function's handle does not keep its module loaded.
struct Function {
  std::weak_ptr<Module> Home;
  std::string Name;
};

class Functions : public HandleTable<hipFunction_t, Function> {
public:
  Functions() : HandleTable("function") {}

  /// Asking again gives the same handle.
  hipFunction_t handleOf(const Symbol &S) {
    std::lock_guard Guard(KnownLock);
    hipFunction_t &Handle = Known[S.Home][S.Name];
    if (!Handle)
      Handle = add(std::make_shared<Function>(Function{S.Home, S.Name}));
    return Handle;
  }

  void forget(const std::shared_ptr<Module> &M) {
    std::lock_guard Guard(KnownLock);
    for (const auto &[Name, Handle] : Known[M])
      take(Handle);
    Known.erase(M);
  }

private:
  std::mutex KnownLock;
  std::map<std::weak_ptr<Module>, std::map<std::string, hipFunction_t>,
           std::owner_less<>>
      Known;
};

} // namespace

SymbolRef gpucc::hip::kernelOf(hipFunction_t Handle) {
  std::shared_ptr<Function> F = immortal<Functions>().get(Handle);
  Symbol S = {F->Home.lock(), F->Name};
  if (!S.Home)
    fail(hipErrorInvalidHandle, "the function's library has been unloaded");
  return std::make_shared<Symbol>(std::move(S));
}

static std::string readFile(const char *Path) {
  require(Path != nullptr, "the path is null");
  auto Refuse = [&](const char *Reason) {
    fail(hipErrorFileNotFound,
         std::string("cannot read '") + Path + "': " + Reason);
  };
  struct stat Status;
  if (stat(Path, &Status) != 0)
    Refuse(strerror(errno));
  if (!S_ISREG(Status.st_mode))
    Refuse("it is not a regular file");
  std::string Bytes(Status.st_size, '\0');
  FILE *File = fopen(Path, "rbe");
  if (!File)
    Refuse(strerror(errno));
  Bytes.resize(fread(Bytes.data(), 1, Bytes.size(), File));
  fclose(File);
  return Bytes;
}

static void load(hipModule_t &Handle, std::string_view Bytes) {
  Handle = immortal<Modules>().add(
      std::make_shared<Module>(readImage(Bytes, backend().codeFormat())));
}

hipError_t hipModuleLoad(hipModule_t *Handle, const char *Path) {
  return api([&] { load(out(Handle), readFile(Path)); });
}

hipError_t hipModuleLoadData(hipModule_t *Handle, const void *Start) {
  return api([&] {
    require(Start != nullptr, "the image is null");
    load(out(Handle), imageAt(Start, backend().codeFormat()));
  });
}

/// As in HIP, the options are for CUDA alone.
hipError_t hipModuleLoadDataEx(hipModule_t *Handle, const void *Start, unsigned,
                               hipJitOption *, void **) {
  return hipModuleLoadData(Handle, Start);
}

hipError_t hipModuleUnload(hipModule_t Handle) {
  return api([&] {
    // Its kernels may still be running.
    waitForAllDevices();
    immortal<Functions>().forget(immortal<Modules>().take(Handle));
  });
}

hipError_t hipModuleGetFunction(hipFunction_t *Result, hipModule_t Handle,
                                const char *Name) {
  return api([&] {
    require(Name != nullptr, "the name is null");
    Symbol S = {immortal<Modules>().get(Handle), Name};
    if (!S.Home->hasKernel(Name))
      fail(hipErrorNotFound,
           "the module has no kernel '" + S.Name +
               "'; the name of one that is not extern \"C\" is mangled");
    out(Result) = immortal<Functions>().handleOf(S);
  });
}

hipError_t hipGetFuncBySymbol(hipFunction_t *Result, const void *Kernel) {
  return api([&] {
    out(Result) = immortal<Functions>().handleOf(*registeredKernel(Kernel));
  });
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t *Start, size_t *Bytes,
                              hipModule_t Handle, const char *Name) {
  return api([&] {
    require(Name != nullptr, "the name is null");
    auto Range =
        immortal<Modules>().get(Handle)->variable(Name, currentDevice());
    if (!Range)
      fail(hipErrorNotFound,
           std::string("the module has no variable '") + Name + "'");
    if (Start)
      *Start = Range->Start;
    if (Bytes)
      *Bytes = Range->Size;
  });
}
