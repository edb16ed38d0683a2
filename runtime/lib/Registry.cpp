#include "Registry.h"
#include "Lifetime.h"
#include "Scheduler.h"

using namespace gpucc::hip;

namespace {

/// What Clang passes to __hipRegisterFatBinary.
struct BundleWrapper {
  uint32_t Magic, Version;
  const void *Bundle, *Unused;
};

struct File {
  const void *Bundle = nullptr;
  std::shared_ptr<Module> Code;
  /// With -fgpu-rdc, several objects register one bundle.
  unsigned Registrations = 0;
};

/// Several files can have the same instance of a template. The first one that
/// is still loaded stands for them all.
using SymbolTable = std::multimap<const void *, SymbolRef>;

struct Registry {
  std::mutex Lock;
  std::map<const void *, File> Files;
  SymbolTable Kernels, Variables;

  SymbolRef find(const SymbolTable &Table, const void *HostAddress) {
    std::lock_guard Guard(Lock);
    auto Found = Table.lower_bound(HostAddress);
    return Found != Table.end() && Found->first == HostAddress ? Found->second
                                                               : nullptr;
  }

  void add(SymbolTable &Table, const void *HostAddress, const File &F,
           const char *Name) {
    std::lock_guard Guard(Lock);
    Table.emplace(HostAddress, std::make_shared<Symbol>(Symbol{F.Code, Name}));
  }
};

} // namespace

static Registry &registry() { return immortal<Registry>(); }

namespace gpucc::hip {

SymbolRef registeredKernel(const void *HostAddress) {
  SymbolRef Found = registry().find(registry().Kernels, HostAddress);
  if (!Found)
    fail(hipErrorInvalidDeviceFunction,
         hex(HostAddress) + " is not the address of a __global__ function");
  return Found;
}

MemoryRange registeredVariable(const void *HostAddress, Device &D) {
  if (SymbolRef Found = registry().find(registry().Variables, HostAddress)) {
    if (auto Range = Found->Home->variable(Found->Name, D))
      return *Range;
    fail(hipErrorInvalidSymbol,
         "the device code has no variable '" + Found->Name + "'");
  }
  AllocationRef A = findAllocation(HostAddress);
  if (!A || A->Kind != MemoryKind::Managed || !A->BelongsToModule ||
      A->Start != HostAddress)
    fail(hipErrorInvalidSymbol,
         hex(HostAddress) +
             " is not the address of a __device__, __constant__ "
             "or __managed__ variable; pass the variable itself");
  return {A->Start, A->Size};
}

void forEachRegisteredBundle(
    const std::function<void(std::string_view)> &Visit) {
  std::lock_guard Guard(registry().Lock);
  for (const auto &[Bundle, F] : registry().Files)
    Visit(offload::bundleAt(Bundle));
}

void resetRegisteredVariables(Device &D) {
  std::lock_guard Guard(registry().Lock);
  for (auto &[Bundle, F] : registry().Files)
    F.Code->reset(D);
}

} // namespace gpucc::hip

// NOLINTBEGIN(bugprone-reserved-identifier): Clang chose these names.
extern "C" {

File *__hipRegisterFatBinary(const BundleWrapper *Wrapper) {
  std::lock_guard Guard(registry().Lock);
  File &F = registry().Files[Wrapper->Bundle];
  if (!F.Registrations++) {
    F.Bundle = Wrapper->Bundle;
    F.Code = std::make_shared<Module>(F.Bundle);
  }
  return &F;
}

void __hipUnregisterFatBinary(File *Handle) {
  Registry &R = registry();
  std::unique_lock Guard(R.Lock);
  if (--Handle->Registrations)
    return;
  File F = std::move(R.Files.extract(Handle->Bundle).mapped());
  for (SymbolTable *Table : {&R.Kernels, &R.Variables})
    for (auto I = Table->begin(); I != Table->end();)
      I = I->second->Home == F.Code ? Table->erase(I) : std::next(I);
  Guard.unlock();

  // Its kernels may still be running. To wait here could deadlock, because
  // dlclose holds a lock that a driver's threads need.
  api([&] {
    for (const Command &Last : lastCommands())
      releaseAfter(Last, F.Code);
  });
}

int __hipRegisterFunction(File *F, const void *HostAddress, char *,
                          const char *Name, int, void *, void *, void *, void *,
                          int *) {
  registry().add(registry().Kernels, HostAddress, *F, Name);
  return 0;
}

void __hipRegisterVar(File *F, const void *HostAddress, char *,
                      const char *Name, int, size_t, int, int) {
  registry().add(registry().Variables, HostAddress, *F, Name);
}

/// Host code reaches the variable through \p Pointer, without asking. So if
/// there is no managed memory it gets \p Initial, and launches fail.
void __hipRegisterManagedVar(File *F, void **Pointer, void *Initial,
                             const char *Name, size_t Size, unsigned Align) {
  // Another file may have registered the same inline variable.
  if (AllocationRef Storage = findAllocation(*Pointer))
    return F->Code->bindManaged(Name, Storage);
  *Pointer = Initial;
  api([&] { *Pointer = F->Code->addManaged(Name, Initial, Size, Align); });
}
}
// NOLINTEND(bugprone-reserved-identifier)
