// What the runtime asks of a driver's API.
//
// A back end allocates, builds and submits. It does not check a program's
// arguments, order streams among each other, or know which allocation an
// address lies in. Any of its functions can fail().

#ifndef GPUCC_RUNTIME_BACKEND_H
#define GPUCC_RUNTIME_BACKEND_H

#include "Error.h"
#include "gpucc/Device/Identity.h"
#include "gpucc/Device/Profile.h"
#include <memory>
#include <vector>

namespace gpucc::hip {

struct CodeFormat;
struct Copy;
struct Device;
struct Fill;
struct Image;
struct Launch;
struct Marker;

/// As the driver reports it. What it does not tell is zero.
struct DeviceInfo {
  std::string Name;
  DeviceIdentity Identity;
  /// As --offload-arch has it.
  const char *Architecture = "";
  uint64_t MemoryBytes = 0, LocalBytes = 0, CacheBytes = 0;
  size_t MaxThreads = 0, MaxBlock[3] = {};
  unsigned ComputeUnits = 0, Megahertz = 0;
  bool IsIntegrated = false, CorrectsErrors = false;
  bool HasDoubles = false, Has64BitAtomics = false;
};

/// A device that a back end has found.
struct Offer {
  /// Tells the back end which it is.
  size_t Position = 0;
  /// A program sees the devices of one group.
  uintptr_t Group = 0;
  DeviceInfo Info;
  /// What HIP needs and it does not have, as a phrase. Empty if it is usable.
  std::string Lacks;
  /// What a module may need of it.
  DeviceProfile Profile;
  /// If its driver compiles with a shared LLVM, a name for isAskedFor().
  const char *DriverWithLLVM = nullptr;
};

/// What all the open devices can do with memory.
struct MemoryModel {
  uint64_t MaxAllocation = 0;
  /// The host can use an allocation directly, if it is made for that.
  bool MapsBuffers = false;
  /// It then has the same address as in a kernel.
  bool SharesBuffers = false;
  /// Atomics on such an allocation hold among the host and all devices.
  bool SharesAtomics = false;
  /// Kernels can use any of the host's memory.
  bool SharesEverything = false;
  /// What the driver calls SharesBuffers, and what registered memory needs, for
  /// messages.
  const char *BuffersFeature = "", *EverythingFeature = "";
};

/// Bytes that are given back when this goes.
class Memory {
public:
  virtual ~Memory() = default;

  /// Whether a kernel may come upon a pointer to these bytes.
  virtual void setReachable(bool IsReachable) = 0;
  /// Between these bytes and the host's, at once and outside any queue.
  virtual void copy(void *To, const void *From, size_t Bytes) = 0;

  /// The host's, if the memory is for the host too.
  char *Address = nullptr;
  /// What a kernel uses. No memory of the host's but this has that address.
  char *OnDevice = nullptr;
};

/// The end of something that has been submitted.
class Fence {
public:
  virtual ~Fence() = default;

  /// Also true if it has failed. What it wrote can then be read.
  virtual bool done() = 0;
  /// Fails if it has failed.
  virtual void wait() = 0;
  /// When a marker was done, on its device's clock.
  virtual int64_t nanoseconds() = 0;
};

/// A fence that the host passes.
class Gate {
public:
  virtual ~Gate() = default;

  virtual std::shared_ptr<Fence> fence() = 0;
  virtual void open() = 0;
};

/// A kernel's code, for one device.
class Pipeline {
public:
  virtual ~Pipeline() = default;

  /// The one that can take these arguments. It may have to be built, so no lock
  /// is held. A stray pointer is one that lies in no allocation.
  virtual Pipeline &suitedTo(const Launch &L, bool HasStrayPointer) = 0;

  size_t MaxThreads = 0;
  uint64_t PrivateBytes = 0;
};

/// A module's code, for one device. It outlives its pipelines.
class Program {
public:
  virtual ~Program() = default;

  virtual std::unique_ptr<Pipeline> pipeline(const std::string &Symbol) = 0;
};

/// A launch, and what it gets anew each time that it is submitted.
struct Dispatch {
  const Launch &What;
  Pipeline &Code;
  /// Null unless the kernel takes a MessageBuffer.
  char *Messages;
  /// Null unless the kernel checks its accesses.
  char *Checks;
  /// It may use allocations that no argument lies in.
  bool ReachesAnything;
};

/// Runs work in order, and starts it without being asked to. Only one thread
/// submits at a time, to any queue.
class Queue {
public:
  using Waits = std::vector<Fence *>;

  virtual ~Queue() = default;

  virtual std::shared_ptr<Fence> submit(const Dispatch &, const Waits &) = 0;
  /// The regions do not overlap.
  virtual std::shared_ptr<Fence> submit(const Copy &, const Waits &) = 0;
  /// The region is in the back end's own memory.
  virtual std::shared_ptr<Fence> submit(const Fill &, const Waits &) = 0;
  virtual std::shared_ptr<Fence> submit(const Marker &, const Waits &) = 0;
};

class Backend {
public:
  virtual ~Backend() = default;

  /// Of the API, for messages.
  virtual std::string name() const = 0;

  // These two load no driver.

  /// Whether \p Text names this API, or its driver for CPUs.
  virtual bool isAskedFor(const std::string &Text) const = 0;
  /// Whether that driver's device may be shown as a GPU.
  virtual bool mayDisguiseCPU() const { return false; }

  /// Those with \p Text in their name, the most preferred first. Fails, with
  /// the reason, if there is none.
  virtual std::vector<Offer> devices(const std::string &Text,
                                     bool OnlyGPUs) = 0;
  /// How many can be open.
  virtual size_t maxDevices() const = 0;
  /// Gives the devices at these positions the ordinals 0, 1 and so on. Memory
  /// and fences are valid on all of them.
  virtual MemoryModel open(const std::vector<size_t> &Chosen) = 0;
  /// The program is exiting, and all work has finished. The driver is not to be
  /// called after this.
  virtual void close() {}

  /// Null if the driver refuses.
  virtual std::unique_ptr<Memory> allocate(size_t Size, bool ForHostToo,
                                           const Device &Owner) = 0;

  /// Brings the program's own bytes into the reach of kernels. Null if that
  /// cannot be done, or need not be.
  virtual std::unique_ptr<Memory> adopt(void *, size_t) { return nullptr; }

  /// The code that build() takes.
  virtual CodeFormat codeFormat() const = 0;
  /// \p Code outlives the program.
  virtual std::unique_ptr<Program> build(const Image &Code,
                                         const Device &For) = 0;

  virtual std::unique_ptr<Queue> makeQueue(const Device &Owner) = 0;
  virtual std::unique_ptr<Gate> makeGate() = 0;
};

// Each back end's own folder defines one of these. They load no driver.
std::unique_ptr<Backend> makeKernelBackend();
std::unique_ptr<Backend> makeShaderBackend();

} // namespace gpucc::hip

#endif
