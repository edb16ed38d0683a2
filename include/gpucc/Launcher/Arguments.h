// From `name=text` on the command line to a kernel's argument, and back.

#ifndef GPUCC_LAUNCHER_ARGUMENTS_H
#define GPUCC_LAUNCHER_ARGUMENTS_H

#include "gpucc/Device/Launch.h"
#include "gpucc/Launcher/NumPy.h"
#include "gpucc/Launcher/Values.h"

namespace gpucc {

struct BoundArgument {
  opencl::Argument ForDevice;
  /// The type in which the contents are printed. It is one of the kernel's own,
  /// unless OwnType is set: for an image, or a buffer of void.
  TypeId Element = 0;
  std::optional<KernelInterface> OwnType;
  /// How the contents are saved. Its bytes are not kept here.
  NumPyArray Form;
  /// The file has three lanes where the device has four.
  bool DropsFourthLane = false;

  std::string format(const KernelInterface &Interface) const;
  std::string toNumPy() const;
};

llvm::Expected<BoundArgument> bindArgument(const KernelInterface &Interface,
                                           const Parameter &P,
                                           llvm::StringRef Text);

/// Points \p P at the buffer of the one of \p Earlier that is called \p Name.
llvm::Expected<BoundArgument>
shareBuffer(const KernelInterface &Interface, const Parameter &P,
            llvm::StringRef Name, llvm::ArrayRef<BoundArgument> Earlier);

llvm::Expected<uint64_t> bytesIn(llvm::StringRef Count, uint64_t ElementSize);
bool isPattern(llvm::StringRef Text);
llvm::Error expandPattern(const KernelInterface &Types, TypeId Element,
                          llvm::StringRef Text, opencl::Argument &Buffer);

llvm::Error bindImage(const TypeLayout &Type, llvm::StringRef Text,
                      BoundArgument &Bound);
llvm::Error bindSampler(llvm::StringRef Text, opencl::Argument &Sampler);
llvm::Expected<NumPyArray> readNumPy(llvm::StringRef Path);

/// More than this in one argument is taken for a mistake.
inline constexpr uint64_t MaxArgumentBytes = uint64_t(1) << 36;

} // namespace gpucc

#endif
