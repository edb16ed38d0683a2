// All that differs between the things that gpucc compiles for, so that the rest
// of the driver never asks which it has.
//
//   Targets/Table.cpp   their names, and which class serves each
//   Targets/SPIRV.cpp   what the next two share
//   Targets/OpenCL.cpp  SPIR-V for OpenCL, through the translator
//   Targets/Vulkan.cpp  compute shaders
//   Targets/AMDGPU.cpp  code objects, through LLVM's back end and lld
//   Targets/Host.cpp    the host's side of a HIP program
//
// Each job has a target of its own, which holds its environment. So the jobs of
// one command need not agree on any.

#ifndef GPUCC_LIB_DRIVER_TARGET_H
#define GPUCC_LIB_DRIVER_TARGET_H

#include "gpucc/Driver/Driver.h"

namespace clang {
class CodeGenOptions;
} // namespace clang

namespace gpucc {

class Attempt;
class Job;
struct Unit;

using Flags = std::vector<std::string>;

/// What an OpenCL source is shown of its device.
struct OpenCLFeatures {
  /// Extensions and features, where the device differs from Clang's idea of it.
  std::vector<llvm::StringRef> Added, Missing;
  /// Further macros, such as __OPENCL_VERSION__.
  std::vector<std::pair<llvm::StringRef, unsigned>> Macros;
};

class Target {
public:
  explicit Target(TargetID ID) : ID(std::move(ID)) {}
  Target(const Target &) = delete;
  Target &operator=(const Target &) = delete;
  virtual ~Target() = default;

  /// Refuses an input that it can make nothing of.
  virtual llvm::Error checkInput(const Job &J, const Input &In) const = 0;
  /// Starts what can run beside the front end.
  virtual llvm::Error start(const Job &) { return llvm::Error::success(); }
  /// For -v, the steps that follow the front end.
  virtual void showSteps(const Job &) const {}

  /// The flags with which Clang's driver compiles \p In for this target.
  virtual Flags clangFlags(const Job &J, const Input &In) const = 0;
  /// Those that overrule the user's.
  virtual Flags lastClangFlags(const Job &, const Input &) const { return {}; }
  virtual void adjust(const Job &, clang::CodeGenOptions &) const {}
  /// \p Language is a version of OpenCL C, such as 120. With \p ShowAll, what
  /// DeviceTarget::hidesFeatures() is about is shown too.
  virtual OpenCLFeatures features(unsigned Language, bool ShowAll) const = 0;
  /// The size of a kernel's arguments above which the front end warns, unless
  /// that is OpenCL's usual one.
  virtual std::optional<uint64_t> maxArgumentBytes() const {
    return std::nullopt;
  }

  /// Runs the job's steps, and prints their diagnostics.
  virtual std::optional<Product> compile(Job &J) = 0;

  /// For the host, that of the device beside which it is compiled.
  const TargetID ID;
  /// The code is compiled again at run time, so a loop's pragma that LLVM has
  /// not met may yet be.
  bool IsCompiledAgain = false;
  /// The back end reads the flags that name its side files, such as
  /// -gsplit-dwarf.
  bool UsesClangsBackEnd = false;
  /// One of a family whose macros are all that the system's headers can tell
  /// apart.
  bool HasProcessors = false;
};

/// A target whose jobs take the steps of an Attempt.
class DeviceTarget : public Target {
public:
  using Target::Target;
  static std::unique_ptr<DeviceTarget> create(const TargetID &ID,
                                              const Options &Opts);

  llvm::Error checkInput(const Job &J, const Input &In) const final;
  Flags clangFlags(const Job &J, const Input &In) const final;
  Flags lastClangFlags(const Job &J, const Input &In) const override;
  std::optional<Product> compile(Job &J) final;

  /// Refuses a HIP source, on behalf of the host too.
  virtual llvm::Error checkHIP(const Job &, const Input &) const {
    return llvm::Error::success();
  }
  /// The flags that name this device to Clang, for either side of a HIP source.
  virtual Flags offloadFlags(const Job &J) const = 0;
  /// Whether the front end may have failed for a feature that is not shown.
  virtual bool hidesFeatures(const Job &) const { return false; }

  /// Each reads an input that is in some target's own format.
  virtual llvm::Error loadSPIRV(Attempt &A, const Input &In, Unit &U) = 0;
  /// \p Bitcode is the IR that the object carries, if it has any.
  virtual llvm::Error loadObject(Attempt &A, const Input &In,
                                 llvm::StringRef Bitcode, Unit &U) = 0;
  /// On each input's IR, and on the result if there are several.
  virtual void beforeLinking(Attempt &A, llvm::Module &M) const = 0;
  virtual void afterLinking(Attempt &, llvm::Module &) const {}
  /// Before the module is closed, and its functions' names may be anyone's.
  virtual void beforeClosing(Attempt &, llvm::Module &) const {}
  /// Links the libraries, runs the passes, and gives the job's output. May free
  /// the program's IR.
  virtual std::string emit(Attempt &A, Unit &Program) = 0;

  /// What `gpucc abi` needs to describe the modules of a HIP program.
  virtual llvm::Expected<Product>
  describe(llvm::ArrayRef<llvm::StringRef> Modules) const = 0;

  /// Clang keeps __launch_bounds__ in this target's IR.
  bool HasLaunchBounds = false;
};

/// The device that an input was compiled for, if it says.
std::optional<TargetID> targetOf(const Input &In);

} // namespace gpucc

#endif
