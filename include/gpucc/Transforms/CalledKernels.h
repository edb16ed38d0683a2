#ifndef GPUCC_TRANSFORMS_CALLEDKERNELS_H
#define GPUCC_TRANSFORMS_CALLEDKERNELS_H

namespace llvm {
class Module;
}

namespace gpucc {

/// OutlineCalledKernelsPass, for the plugin, which has no other pass. Returns
/// whether it changed anything.
bool outlineCalledKernels(llvm::Module &M);

} // namespace gpucc

#endif
