// How much gpucc takes on before it refuses. docs/limits.md gives the reasons.

#ifndef GPUCC_SUPPORT_LIMITS_H
#define GPUCC_SUPPORT_LIMITS_H

#include <cstdint>

namespace gpucc::limits {

/// Of a text file, and of anything that comes through a pipe.
inline constexpr uint64_t InputBytes = 256 << 20;

/// That all the macros of one source expand to.
inline constexpr uint64_t MacroTokens = 50'000'000;

/// For each thread; zero for no limit. GPUCC_MEMORY_LIMIT gives it in MiB.
uint64_t memoryBytes();

/// For one run of the translator; zero for no limit. GPUCC_TRANSLATOR_TIMEOUT
/// gives it.
uint64_t translatorSeconds(uint64_t InputSize);

} // namespace gpucc::limits

#endif
