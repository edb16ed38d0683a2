// A code object has a kernel's registers and local memory, but not how many of
// its waves fit. That takes the sizes of the processor's register files.

#include "Occupancy.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gpucc::amdgpu {
namespace {

struct Chip {
  /// The start of the names.
  StringLiteral Family;
  /// Of one SIMD. The registers are counted for waves of 64.
  unsigned Waves, VGPRs, VGPRStep;
  /// Zero if each wave has its own.
  unsigned SGPRs, SGPRStep;
  /// Of one compute unit.
  unsigned SIMDs, LocalKiB;
};

// clang-format off
/// The first that matches counts.
constexpr Chip Chips[] = {
  {"gfx6",    10, 256,  4, 512, 8, 4,  32},
  {"gfx7",    10, 256,  4, 512, 8, 4,  64},
  {"gfx8",    10, 256,  4, 800, 1, 4,  64},
  {"gfx90a",   8, 512,  8, 800, 1, 4,  64},
  {"gfx94",    8, 512,  8, 800, 1, 4,  64},
  {"gfx9-4",   8, 512,  8, 800, 1, 4,  64},
  {"gfx950",   8, 512,  8, 800, 1, 4, 160},
  {"gfx9",    10, 256,  4, 800, 1, 4,  64},
  {"gfx101",  20, 512,  4,   0, 1, 2,  64},
  {"gfx10-1", 20, 512,  4,   0, 1, 2,  64},
  {"gfx10",   16, 512,  8,   0, 1, 2,  64},
  {"gfx1100", 16, 768, 12,   0, 1, 2,  64},
  {"gfx1101", 16, 768, 12,   0, 1, 2,  64},
  {"gfx1151", 16, 768, 12,   0, 1, 2,  64},
  {"gfx11",   16, 512,  8,   0, 1, 2,  64},
  {"gfx120",  16, 768, 12,   0, 1, 2,  64},
  {"gfx12-g", 16, 768, 12,   0, 1, 2,  64},
};
// clang-format on

} // namespace

void addOccupancy(StringRef Processor, bool SpansTwoUnits,
                  KernelResources &Used) {
  const Chip *C = find_if(Chips, [&](const Chip &Row) {
    return Processor.starts_with(Row.Family);
  });
  // A damaged file may have any numbers.
  constexpr uint64_t Absurd = 1 << 20;
  if (C == std::end(Chips) || !is_contained({32U, 64U}, Used.WaveSize) ||
      Used.MaxWorkGroupSize - 1 > Absurd || Used.VGPRs > Absurd)
    return;
  auto Fit = [](uint64_t Room, uint64_t Each) {
    return Each ? Room / Each : Absurd;
  };
  uint64_t Halves = 64 / Used.WaveSize, Units = 1 + SpansTwoUnits;
  uint64_t ByVGPRs =
      Fit(C->VGPRs * Halves, alignTo(Used.VGPRs, C->VGPRStep * Halves));
  uint64_t BySGPRs =
      C->SGPRs ? Fit(C->SGPRs, alignTo(Used.SGPRs, C->SGPRStep)) : Absurd;

  // Only whole work-groups get local memory and a barrier.
  constexpr uint64_t Barriers = 16;
  uint64_t SIMDs = C->SIMDs * Units;
  uint64_t GroupWaves = divideCeil(Used.MaxWorkGroupSize, Used.WaveSize);
  uint64_t Groups = std::min({Fit(1024 * Units * C->LocalKiB, Used.LocalBytes),
                              Fit(C->Waves * SIMDs, GroupWaves),
                              GroupWaves > 1 ? Barriers * Units : Absurd});
  Used.MaxOccupancy = C->Waves;
  Used.Occupancy = std::clamp<uint64_t>(
      std::min({ByVGPRs, BySGPRs, divideCeil(Groups * GroupWaves, SIMDs)}), 1,
      C->Waves);
}

} // namespace gpucc::amdgpu
