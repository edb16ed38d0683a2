// The meeting of a block whose threads take turns, which
// lib/Transforms/HIP/TakeTurns.cpp describes.
//
// A mark is set by storing the number of the round in it, so none has to be
// cleared again.

#include "Warps.h"
#include "gpucc/Transforms/Turns.h"

static void mark(local uint *at, uint round) {
  __atomic_store_n(at, round, __ATOMIC_RELAXED);
}

static bool is_in(constant uint *set, uint stop) { return set[stop / 32] >> stop % 32 & 1; }

void __gpucc_start_turns(local uint *marks, uint stops) {
  for (uint i = __gpucc_rank(); i <= MarkFirstStop + stops; i += __gpucc_threads())
    marks[i] = 0;
  __gpucc_barrier_together();
}

/// Each thread has two words in \p threads: its stop, and what it hands in.
ulong __gpucc_take_turn(local uint *threads, local uint *marks, constant uint *plan, uint stops,
                        uint patience, uint round, uint stop, uint word, uint lane) {
  uint rank = __gpucc_rank(), size = __gpucc_threads();
  if (round == 1 || threads[2 * rank] != stop)
    mark(marks + MarkArrived, round);
  threads[2 * rank] = stop;
  threads[2 * rank + 1] = word;
  mark(marks + MarkFirstStop + stop, round);
  __gpucc_barrier_together();

  constant uint *row = plan + stop * (2 + stops / 32), *earlier = row + 1;
  uint kind = *row, result = 0;
  bool held = kind == StopEnd;
  if (kind < StopRound) {
    // A reduction has its kind in place of a lane.
    result = kind == StopReduce ? identity_of(lane) : 0;
    for (uint first = rank / WARP * WARP, i = 0; i < WARP && first + i < size; ++i) {
      uint at = threads[2 * (first + i)], given = at == stop ? threads[2 * (first + i) + 1] : 0;
      held |= is_in(earlier, at);
      if (kind != StopReduce)
        result |= kind == StopBallot ? given << i : i == lane % WARP ? given : 0;
      else if (at == stop)
        result = join(lane, result, given);
    }
    held &= kind != StopJoin || round - marks[MarkArrived] < patience;
  } else if (!held) {
    for (uint at = 0; at < stops; ++at)
      held |= is_in(earlier, at) && marks[MarkFirstStop + at] == round;
    for (uint i = 0; kind == StopCount && i < size; ++i)
      result += threads[2 * i] == stop ? threads[2 * i + 1] : 0;
  }
  if (!held && kind <= StopRound)
    mark(marks + MarkMoved, round);
  if (kind != StopEnd)
    mark(marks + MarkAlive, round);
  __gpucc_barrier_together();

  held |= kind > StopRound && marks[MarkMoved] == round;
  return result | (ulong)!held << TurnGoesOn | (ulong)(marks[MarkAlive] != round) << TurnAllEnded;
}
