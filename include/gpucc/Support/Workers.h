// Runs independent tasks on a limited number of threads.
//
// LLVM's pools make a waiting thread idle, and start all their threads at once.
// Here the caller works too, a single task starts no thread, and a task may
// have tasks of its own.

#ifndef GPUCC_SUPPORT_WORKERS_H
#define GPUCC_SUPPORT_WORKERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <atomic>

namespace gpucc {

class Workers {
public:
  /// Zero means one thread for each processor.
  explicit Workers(unsigned Limit);

  enum class Repeats { Print, Drop };

  /// The same as run(), for files of these \p Sizes. On a terminal it shows how
  /// many of a long build are done.
  bool runFiles(llvm::ArrayRef<size_t> Sizes,
                llvm::function_ref<bool(size_t)> Task);

  /// Returns true if all tasks did. Their messages appear in the tasks' order,
  /// although \p First is begun before the others.
  bool run(size_t Count, llvm::function_ref<bool(size_t)> Task,
           Repeats Repeated = Repeats::Print, size_t First = 0);

private:
  bool run(llvm::ArrayRef<size_t> Order, llvm::function_ref<bool(size_t)> Task,
           Repeats Repeated, bool ShowProgress);
  bool takeThread();

  std::atomic<int> Spare;
};

} // namespace gpucc

#endif
