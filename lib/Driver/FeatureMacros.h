// The macros of OpenCL's version, extensions and features.

#ifndef GPUCC_LIB_DRIVER_FEATUREMACROS_H
#define GPUCC_LIB_DRIVER_FEATUREMACROS_H

#include "Target.h"

namespace clang {
class CompilerInstance;
class CompilerInvocation;
} // namespace clang

namespace gpucc {

/// Those that an environment lacks, and those that rest on them.
std::vector<llvm::StringRef>
missingFeatures(const spirv::TargetEnvironment &Target);

void showToSource(clang::CompilerInstance &Clang, const OpenCLFeatures &Device);

/// The same as flags, for another Clang. It has to include editor/opencl.h.
Flags featureFlags(const clang::CompilerInvocation &Clang,
                   const OpenCLFeatures &Device);

} // namespace gpucc

#endif
