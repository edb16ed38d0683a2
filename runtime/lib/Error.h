// Inside the runtime a failure is an exception. Each function of the API runs
// its body through api(), which turns that into a code and a message.

#ifndef GPUCC_RUNTIME_ERROR_H
#define GPUCC_RUNTIME_ERROR_H

#include "hip/hip_runtime_api.h"
#include <stdexcept>
#include <string>

namespace gpucc::hip {

struct Error : std::runtime_error {
  Error(hipError_t Code, const std::string &Message)
      : std::runtime_error(Message), Code(Code) {}
  hipError_t Code;
};

/// Leave out the message where the code is an answer that correct programs ask
/// for.
[[noreturn]] void fail(hipError_t Code, const std::string &Message = "");

inline void require(bool Condition, const char *Otherwise) {
  if (!Condition)
    fail(hipErrorInvalidValue, Otherwise);
}

inline void requireFlags(unsigned Flags, unsigned Known) {
  require(!(Flags & ~Known), "the flags are not valid");
}

/// Where a result goes.
template <typename T> T &out(T *Pointer) {
  require(Pointer != nullptr, "the pointer for a result is null");
  return *Pointer;
}

std::string hex(const void *Address);

/// Writes a line to standard error, unless it has just been written or the user
/// has asked for quiet.
void diagnose(const std::string &Message);

/// Makes \p E the thread's last error.
hipError_t report(const char *Function, const std::exception &E);

template <typename Callable>
hipError_t api(Callable Body, const char *Function = __builtin_FUNCTION()) {
  try {
    Body();
    return hipSuccess;
  } catch (const std::exception &E) {
    return report(Function, E);
  }
}

/// For a query: not to be ready is an answer, and is not kept as an error.
template <typename Callable>
hipError_t poll(Callable IsReady, const char *Function = __builtin_FUNCTION()) {
  bool Ready = true;
  hipError_t Code = api([&] { Ready = IsReady(); }, Function);
  return Ready ? Code : hipErrorNotReady;
}

/// The whole body of a function that is declared only so that programs which
/// test for it compile.
hipError_t notSupported(const char *Reason,
                        const char *Function = __builtin_FUNCTION());

} // namespace gpucc::hip

#endif
