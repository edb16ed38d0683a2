// How a kernel whose threads take turns describes its stops to the device
// library. This header is C, because the library includes it too.
//
// The plan has a row of words for each stop, and one for the kernel's end. A
// row is a StopKind, and then a bit for each stop that has to be left before
// it.

#ifndef GPUCC_TRANSFORMS_TURNS_H
#define GPUCC_TRANSFORMS_TURNS_H

enum StopKind {
  // These concern one warp.
  StopWarp,
  /// Where lanes join after a wait that one of them may be the one to end. They
  /// go on if the block has stood still for long enough.
  StopJoin,
  StopExchange,
  StopBallot,
  StopReduce,
  /// The end of a round, in a loop that has barriers.
  StopRound,
  // These wait until no thread can do anything else.
  StopBarrier,
  StopCount,
  StopEnd
};

/// In the answer to a thread, above the word that its operation gives.
enum TurnBit { TurnGoesOn = 32, TurnAllEnded = 33 };

/// The marks that are kept beside one for each row.
enum TurnMark { MarkMoved, MarkAlive, MarkArrived, MarkFirstStop };

#endif
