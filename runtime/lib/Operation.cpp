// Turns an operation into the commands that a back end takes.

#include "Checks.h"
#include "Messages.h"
#include "Scheduler.h"
#include <algorithm>

namespace gpucc::hip {

/// A back end fills row by row. For shorter rows, one copy is quicker.
static constexpr size_t MinRowBytesForFill = 32768;

/// Checks the pointers among the arguments, and says if one is in no
/// allocation. It may still be right, as one just before an array that is
/// indexed from 1 is.
static bool hasStrayPointer(const Launch &L) {
  bool IsStray = false;
  for (const Kernel::Argument &Argument : L.Code->Arguments) {
    const char *Pointer = Argument.IsPointer ? L.pointer(Argument) : nullptr;
    if (!Pointer)
      continue;
    if (AllocationRef A = findAllocation(Pointer))
      A->requireVisibleToKernels();
    // The end of an allocation is still within its memory.
    else if (A = findAllocation(Pointer - 1); !A || !A->memory())
      IsStray = true;
  }
  return IsStray;
}

/// The launch with the device's addresses for the host's, if it has any of
/// memory that has two.
static std::optional<Launch> withDeviceAddresses(const Launch &L) {
  std::optional<Launch> Moved;
  if (!anyHasTwoAddresses())
    return Moved;
  for (auto [Offset, LeadsToPointers] : L.Code->Pointers) {
    const char *Pointer = L.pointer(Offset);
    AllocationRef A = findAllocation(Pointer);
    if (!A && Pointer)
      A = findAllocation(Pointer - 1);
    auto Address = A ? uintptr_t(A->OnDevice) + A->offsetOf(Pointer) : 0;
    if (!A || Address == uintptr_t(Pointer))
      continue;
    // The program takes the two for one, so those would be the host's too.
    if (LeadsToPointers)
      fail(hipErrorNotSupported,
           "'" + L.Code->Name +
               "' is given the host's address of memory that "
               "holds pointers, and '" +
               A->Owner.Name +
               "' has other addresses; "
               "use hipHostGetDevicePointer for it and for them");
    if (!Moved)
      Moved = L;
    memcpy(&Moved->Arguments[Offset], &Address, sizeof Address);
  }
  return Moved;
}

Command Stream::run(const Launch &Given, const Command &After) {
  std::optional<Launch> Moved = withDeviceAddresses(Given);
  const Launch &L = Moved ? *Moved : Given;
  const Kernel &K = *L.Code;
  bool IsStray = hasStrayPointer(L);
  Dispatch D = {L, K.Built->suitedTo(L, IsStray), nullptr, nullptr,
                IsStray || K.Needs->FollowsPointers};
  Reports Expected = {L.Code};
  if (K.Needs->takes(offload::HiddenArgument::Messages))
    D.Messages = (Expected.Messages = takeMessageBuffer(Owner))->OnDevice;
  if (K.Checks)
    D.Checks = (Expected.Checks = makeChecks(L, Owner))->OnDevice;
  if (!D.Messages && !D.Checks)
    return enqueue(D, After);
  return expectMessages(
      std::move(Expected), [&] { return enqueue(D, After); }, Owner);
}

Command Stream::run(const Copy &C, const Command &After) {
  if (C.To.overlaps(C.From)) {
    Region Between = stagingFor(C.To.Extent);
    run(Copy{Between, C.From}, After);
    return run(Copy{C.To, Between}, {});
  }
  Command Done = enqueue(C, After);
  for (const Region *R : {&C.To, &C.From})
    if (R->Staging)
      releaseAfter(Done, R->Staging);
  return Done;
}

template <typename T> static void fillRows(const Region &R, T Value) {
  for (size_t I = 0; I < R.rows(); ++I)
    std::fill_n(reinterpret_cast<T *>(R.row(I)), R.Extent.width / sizeof Value,
                Value);
}

static void fillOnHost(const Fill &F) {
  if (F.ValueBytes == 1)
    fillRows<uint8_t>(F.To, F.Value);
  else if (F.ValueBytes == 2)
    fillRows<uint16_t>(F.To, F.Value);
  else
    fillRows<uint32_t>(F.To, F.Value);
}

Command Stream::run(const Fill &F, const Command &After) {
  if (!F.To.Home->memory())
    return run(HostCall{[F] { fillOnHost(F); }}, After);
  if (F.To.isContiguous() || F.To.Extent.width >= MinRowBytesForFill)
    return enqueue(F, After);
  Region Filled = stagingFor(F.To.Extent);
  fillOnHost({Filled, F.Value, F.ValueBytes});
  return run(Copy{F.To, Filled}, After);
}

Command Stream::run(const Marker &M, const Command &After) {
  return enqueue(M, After);
}

Command Stream::submit(const Operation &What, const Command &After) {
  // These two also serve to clean up, and to learn of a failure.
  if (!std::holds_alternative<Marker>(What) &&
      !std::holds_alternative<HostCall>(What))
    Owner.requireNoFailure();
  return std::visit([&](const auto &One) { return run(One, After); }, What);
}

} // namespace gpucc::hip
