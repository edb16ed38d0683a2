// A library's constructors and destructors run while the dynamic loader is
// locked.

#ifndef GPUCC_RUNTIME_DYNAMICLOADER_H
#define GPUCC_RUNTIME_DYNAMICLOADER_H

namespace gpucc::hip {

/// For a driver that calls dlopen for each kernel, on a thread of its own. That
/// would wait for a dlopen or dlclose in progress, which may in turn wait for
/// it.
void requireLoaderIsFree(const char *Driver);

} // namespace gpucc::hip

#endif
