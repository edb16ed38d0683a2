// Building a module, and giving its kernels their arguments.
//
// OpenCL takes a pointer as an argument only if it is aligned and lies in an
// allocation. HIP takes any. So for the others a module is built a second time,
// with kernels that take integers.

#ifndef GPUCC_RUNTIME_OPENCL_PROGRAM_H
#define GPUCC_RUNTIME_OPENCL_PROGRAM_H

#include "Slabs.h"
#include "gpucc/Interface/Words.h"
#include <mutex>

namespace gpucc::hip::cl {

class ProgramObject;

/// With what the runtime makes up for.
DeviceProfile profileForModules(const opencl::Device &On);

std::unique_ptr<Program> buildProgram(const Image &Code,
                                      const opencl::Device &On);

/// The module, with an integer in place of each pointer that a kernel declares.
words::Module withIntegersForPointers(const Image &Code);

class KernelObject final : public Pipeline {
public:
  KernelObject(ProgramObject &Home, std::string Symbol, bool TakesIntegers);

  Pipeline &suitedTo(const Launch &L, bool HasStrayPointer) override;

  // An OpenCL kernel keeps what these set, so only a thread that submits may
  // call them, and in this order.

  /// Lets the kernel reach \p Slabs, which may be null, and no others.
  void announce(const ReachableSlabs *Slabs);
  void setArguments(const Dispatch &D);
  cl_kernel handle() const { return Handle.get(); }

private:
  void create();
  /// Null unless the launch can have hardware warps.
  KernelObject *withSubGroups(const Launch &L);

  ProgramObject &Home;
  const std::string Symbol;
  const bool TakesIntegers;
  std::shared_ptr<_cl_kernel> Handle;
  /// The version of the list that the driver has, or zero if that is empty.
  uint64_t Announced = 0;

  std::mutex Lock;
  std::unique_ptr<KernelObject> ForIntegers, ForSubGroups;
};

} // namespace gpucc::hip::cl

#endif
