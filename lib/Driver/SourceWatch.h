// Sees to the files and macros that Clang's preprocessor meets.

#ifndef GPUCC_LIB_DRIVER_SOURCEWATCH_H
#define GPUCC_LIB_DRIVER_SOURCEWATCH_H

namespace clang {
class CompilerInstance;
}

namespace gpucc {

/// Has headers decoded as the main file is, notes them for a reproducer, and
/// holds macros to limits::MacroTokens.
void watchSources(clang::CompilerInstance &Clang);

} // namespace gpucc

#endif
