// Decides which accesses of a rehearsal need a barrier between them.
//
// Lanes that touch one address are evidence, but the inputs were made up, and
// may be ones that the kernel is not meant for. The less likely they are, the
// more the program itself has to say that it passes values between lanes.

#include "Rehearsal.h"

using namespace llvm;

namespace gpucc::hip {

static Lanes bitOf(unsigned Lane) { return Lanes(1) << Lane; }

template <typename Visit>
void Ledger::forEachCell(const Access &A, Visit Each) {
  // The start of a large copy stands for all of it.
  constexpr uint64_t MaxBytes = 64;
  Seen.insert(A.By);
  ++Clock;
  for (unsigned Lane : each(A.Active))
    for (uint64_t At = 0; At < std::min(A.Bytes, MaxBytes); At += Granule)
      Each(Cells[keyOf(A.Addresses[Lane] + At) / Granule], Lane);
}

void Ledger::cross(const Touch &Earlier, const Access &Later, unsigned Lane) {
  if (Earlier.Time < AcquiredAt[Lane] ||
      (Earlier.By->isAtomic() && Later.By->isAtomic()))
    return;
  OfThisRun.insert({{Earlier.By, Later.By},
                    {Clock, Later.Addresses[Lane] >> OffsetBits, Later.IsShared,
                     Earlier.By->isVolatile() || Later.By->isVolatile() ||
                         Earlier.Time < FencedAt}});
}

void Ledger::load(const Access &A) {
  forEachCell(A, [&](Cell &C, unsigned Lane) {
    if (C.Store.By && !(C.Store.Active & bitOf(Lane) && C.IsAgreed))
      cross(C.Store, A, Lane);
    auto *Same = find_if(C.Loads, [&](Touch &T) { return T.By == A.By; });
    Touch &Load = Same == C.Loads.end() ? C.Loads.emplace_back() : *Same;
    // Those that have held a lock before do not read beside this lane.
    Lanes Beside = Load.Time < AcquiredAt[Lane] ? 0 : Load.Active;
    Load = {A.By, Beside | bitOf(Lane), Clock};
  });
}

void Ledger::overwrite(Cell &C, const Access &A, unsigned Lane,
                       uint64_t Value) {
  bool IsAtomic = A.By->isAtomic();
  for (const Touch &Load : C.Loads)
    if (IsAtomic && Load.Active & bitOf(Lane))
      Peeks.insert(Load.By);
    else if (!IsAtomic && Load.Active & ~bitOf(Lane) &&
             // Many lanes that test a global flag and set it race on purpose,
             // unless they wait for this store anyway.
             (!(Load.Active & bitOf(Lane)) || A.IsShared ||
              A.By->isVolatile() || Load.Time < FencedAt ||
              OfThisRun.contains({A.By, Load.By})))
      cross(Load, A, Lane);

  bool Differs = C.Store.By && C.Store.Active & ~bitOf(Lane) &&
                 (IsAtomic || C.Value != Value);
  if (Differs && !IsAtomic)
    Clashes.insert(A.Addresses[Lane] >> OffsetBits);
  if (Differs && C.Store.By != A.By)
    cross(C.Store, A, Lane);
  bool IsSameStore = C.Store.Time == Clock;
  C.IsAgreed = !IsSameStore || (C.IsAgreed && !Differs);
  C.Store = {A.By, (IsSameStore ? C.Store.Active : 0) | bitOf(Lane), Clock};
  C.Value = Value;
}

void Ledger::store(const Access &A, const Words &Values) {
  forEachCell(
      A, [&](Cell &C, unsigned Lane) { overwrite(C, A, Lane, Values[Lane]); });
}

void Ledger::signal(Lanes Storing, const Words &Addresses) {
  // If other lanes were waiting for this, they would not have run beside this
  // one, and a barrier that made them would never be passed.
  for (unsigned Lane : each(Storing))
    if (auto Wait = Abandoned.find(keyOf(Addresses[Lane]));
        Wait != Abandoned.end() && !(Wait->second.Active & bitOf(Lane)))
      for (const auto &[Pair, E] : OfThisRun)
        if (E.Time > Wait->second.Time)
          Ordered.insert(Pair);
}

void Ledger::acquire(Lanes Owners) {
  ++Clock;
  for (unsigned Lane : each(Owners))
    AcquiredAt[Lane] = Clock;
}

void Ledger::abandon(Lanes Waiting, const Words &Addresses) {
  for (unsigned Lane : each(Waiting))
    Abandoned.try_emplace(keyOf(Addresses[Lane]), Touch{nullptr, 0, Clock})
        .first->second.Active |= bitOf(Lane);
}

void Ledger::finishRun(Inputs Kind) {
  for (const auto &[Pair, E] : OfThisRun)
    if (E.IsMeant || Kind == Inputs::Ordinary ||
        (!Clashes.contains(E.Object) && (Kind == Inputs::Odd || E.IsShared)))
      Found.insert(Pair);
  OfThisRun.clear();
  Cells.clear();
  Abandoned.clear();
  Clashes.clear();
}

SetVector<Crossing> Ledger::crossings() const {
  SetVector<Crossing> Needed = Found;
  Needed.remove_if([&](const Crossing &Pair) {
    return Ordered.contains(Pair) ||
           (Pair.first->isAtomic() && Peeks.contains(Pair.second));
  });
  return Needed;
}

} // namespace gpucc::hip
