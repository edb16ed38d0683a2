// What it takes to repeat a crash on another machine.

#ifndef GPUCC_LIB_SUPPORT_REPRODUCER_H
#define GPUCC_LIB_SUPPORT_REPRODUCER_H

#include <string>

namespace gpucc {

/// Archives this process's command line and the files that noteInput() was told
/// of. Returns what to tell the user; nothing under -fno-crash-diagnostics.
std::string writeReproducer();

/// Until this is called, noteInput() keeps nothing.
void expectReproducer();

} // namespace gpucc

#endif
