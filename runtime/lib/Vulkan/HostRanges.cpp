#include "HostRanges.h"
#include "Context.h"
#include <algorithm>
#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <sys/mman.h>
#include <unistd.h>

namespace gpucc::hip::vk {

bool HostRange::overlapsAny(const std::vector<HostRange> &Others) const {
  return std::any_of(Others.begin(), Others.end(),
                     [&](const HostRange &Other) { return overlaps(Other); });
}

uintptr_t pageBytes() { return sysconf(_SC_PAGESIZE); }

/// In the order of their addresses.
static std::vector<HostRange> mappings(bool AlsoReserved) {
  std::unique_ptr<FILE, int (*)(FILE *)> File(fopen("/proc/self/maps", "re"),
                                              fclose);
  if (!File)
    fail(hipErrorOperatingSystem,
         "cannot tell device addresses from the host's without /proc");
  std::vector<HostRange> Ranges;
  HostRange R = {};
  char Reads = 0, Writes = 0;
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): they fit.
  while (fscanf(File.get(), "%" SCNxPTR "-%" SCNxPTR " %c%c%*[^\n]", &R.Start,
                &R.End, &Reads, &Writes) == 4)
    if (AlsoReserved || Reads != '-' || Writes != '-')
      Ranges.push_back(R);
  return Ranges;
}

std::vector<HostRange> rangesInUse() { return mappings(false); }

Reservation::~Reservation() {
  for (const HostRange &R : Pieces)
    munmap(pointerTo(R.Start), R.End - R.Start);
}

int Reservation::map(HostRange R) {
  void *Got = mmap(
      pointerTo(R.Start), R.End - R.Start, PROT_NONE,
      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
  if (Got == MAP_FAILED)
    return errno;
  // An old kernel takes the address as a hint.
  if (Got != pointerTo(R.Start)) {
    munmap(Got, R.End - R.Start);
    return EEXIST;
  }
  Pieces.push_back(R);
  return 0;
}

bool Reservation::take(HostRange R) {
  // The upper half is the kernel's.
  if (intptr_t(R.Start) < 0)
    return true;
  R = {R.Start & -pageBytes(), roundUp(R.End, pageBytes())};
  if (!map(R))
    return true;
  if (R.overlapsAny(rangesInUse()))
    return false;
  // Parts are beyond the host's reach, or somebody has reserved them.
  for (const HostRange &Other : mappings(true))
    if (R.overlaps(Other)) {
      if (R.Start < Other.Start)
        map({R.Start, Other.Start});
      R.Start = std::min(Other.End, R.End);
    }
  if (R.Start < R.End)
    map(R);
  return true;
}

bool Reservation::is(HostRange R) const {
  return Pieces.size() == 1 && Pieces[0].Start == R.Start &&
         Pieces[0].End == R.End;
}

} // namespace gpucc::hip::vk
