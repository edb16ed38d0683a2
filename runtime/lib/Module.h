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
  /// As the source has it.
  std::string Name;
  const KernelInterface *Interface;
  const FunctionInterface *Signature;
  const offload::Kernel *Needs;
  std::shared_ptr<_cl_kernel> Handle;
  void *Variables;
  /// What the device can run of this kernel, whatever its launch bounds.
  size_t DeviceMaxThreads;
  uint64_t PrivateBytes;
  /// For refreshSVMPointers.
  uint64_t PointersVersion = 0;

  size_t maxThreads() const {
    return Needs->MaxBlockSize
               ? std::min<size_t>(Needs->MaxBlockSize, DeviceMaxThreads)
               : DeviceMaxThreads;
  }
  /// The most dynamic shared memory that a launch can have.
  uint64_t maxDynamicBytes(const Device &D) const;
};

struct MemoryRange {
  char *Start;
  size_t Size;
};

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
    std::shared_ptr<_cl_program> Program;
    /// Kept so that a loop of launches does not try again and again.
    std::string BuildProblem;
    std::map<std::string, Kernel> Kernels;
  };

  const Image &image();
  char *variablesOn(Device &D);
  void initialize(Allocation &Variables);
  cl_program programOn(Device &D);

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
