// A file's device code. Each step is put off until it is needed: reading the
// module, allocating its variables on a device, and building it there.

#ifndef GPUCC_RUNTIME_MODULE_H
#define GPUCC_RUNTIME_MODULE_H

#include "Allocations.h"
#include "Image.h"
#include <map>
#include <mutex>

namespace gpucc::hip {

/// A kernel that has been built for one device.
struct Kernel {
  /// A declared argument that the host sends.
  struct Argument {
    const Parameter *Declared;
    size_t Offset, Size;
    bool IsPointer;
    size_t PointeeAlign;
  };

  /// A pointer among the arguments, also inside a struct or an array.
  struct PointerPlace {
    size_t Offset;
    /// What it points to has pointers too.
    bool LeadsToPointers;
  };

  /// As the source has it.
  std::string Name;
  const FunctionInterface *Signature;
  /// Null unless it checks its accesses.
  const AccessChecks *Checks;
  std::vector<Argument> Arguments;
  /// What they take together.
  size_t ArgumentBytes;
  std::vector<PointerPlace> Pointers;
  const offload::Kernel *Needs;
  std::unique_ptr<Pipeline> Built;
  void *Variables;
  /// What the device can run of this kernel, whatever its launch bounds.
  size_t DeviceMaxThreads;

  size_t maxThreads() const {
    return Needs->MaxBlockSize
               ? std::min<size_t>(Needs->MaxBlockSize, DeviceMaxThreads)
               : DeviceMaxThreads;
  }
  /// The most dynamic shared memory that a launch can have.
  uint64_t maxDynamicBytes(const Device &D) const;
};

std::vector<Kernel::Argument> argumentsOf(const KernelInterface &Interface,
                                          const FunctionInterface &Signature);

class Module {
public:
  /// \p Bundle has to outlive the first use.
  explicit Module(const void *Bundle) : Bundle(Bundle) {}
  /// With no host code to register its managed variables, it makes them itself.
  explicit Module(Image Loaded);
  ~Module();

  bool hasKernel(const std::string &Symbol);
  Kernel &kernel(const std::string &Symbol, Device &D);
  std::optional<MemoryRange> variable(const std::string &Symbol, Device &D);

  /// Allocates a managed variable, and binds it. If that fails, the module's
  /// kernels and variables cannot be used.
  void *addManaged(const std::string &Symbol, const void *Initial, size_t Size,
                   size_t Alignment);
  /// Has the variable \p Symbol point to \p Storage on every device.
  void bindManaged(const std::string &Symbol, AllocationRef Storage);
  /// Gives the variables on \p D their first values again.
  void reset(Device &D);

private:
  struct Instance {
    AllocationRef Variables;
    std::unique_ptr<Program> Built;
    std::map<std::string, Kernel> Kernels;
  };

  const Image &image();
  char *variablesOn(Device &D);
  void initialize(Allocation &Variables);
  Program &programOn(Device &D);

  std::mutex Lock;
  const void *Bundle = nullptr;
  std::optional<Image> Code;
  std::map<std::string, AllocationRef> Managed;
  /// Those of them that no other module has made.
  std::vector<AllocationRef> OwnManaged;
  std::map<const Device *, Instance> Instances;
};

/// A kernel or variable of a module, on no device in particular.
struct Symbol {
  std::shared_ptr<Module> Home;
  std::string Name;

  Kernel &kernel(Device &D) const { return Home->kernel(Name, D); }
};

using SymbolRef = std::shared_ptr<const Symbol>;

} // namespace gpucc::hip

#endif
