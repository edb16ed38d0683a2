#include "Error.h"
#include "Lifetime.h"
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <utility>

using namespace gpucc::hip;

namespace {

struct KnownError {
  hipError_t Code;
  const char *Name, *Description;
};

struct Log {
  std::mutex Lock;
  std::string Previous;
};

} // namespace

static constexpr KnownError KnownErrors[] = {
#define GPUCC_HIP_ERROR(Name, Value, Description) {Name, #Name, Description},
#include "hip/detail/errors.def"
};

static thread_local hipError_t LastError = hipSuccess;

static const KnownError &describe(hipError_t Code) {
  for (const KnownError &Known : KnownErrors)
    if (Known.Code == Code)
      return Known;
  return describe(hipErrorUnknown);
}

namespace gpucc::hip {

void fail(hipError_t Code, const std::string &Message) {
  throw Error(Code, Message);
}

std::string hex(const void *Address) {
  char Text[24];
  snprintf(Text, sizeof Text, "%p", Address);
  return Text;
}

void diagnose(const std::string &Message) {
  const char *Quiet = getenv("GPUCC_QUIET");
  if (Quiet && *Quiet && *Quiet != '0')
    return;
  Log &L = immortal<Log>();
  std::lock_guard Guard(L.Lock);
  if (std::exchange(L.Previous, Message) != Message)
    fprintf(stderr, "gpucc: %s\n", Message.c_str());
}

hipError_t report(const char *Function, const std::exception &E) {
  if (const auto *Ours = dynamic_cast<const Error *>(&E))
    LastError = Ours->Code;
  else if (dynamic_cast<const std::bad_alloc *>(&E))
    return LastError = hipErrorOutOfMemory;
  else
    LastError = hipErrorUnknown;
  if (*E.what())
    diagnose(std::string(Function) + ": " + describe(LastError).Name + ": " +
             E.what());
  return LastError;
}

hipError_t notSupported(const char *Reason, const char *Function) {
  return report(Function, Error(hipErrorNotSupported, Reason));
}

} // namespace gpucc::hip

hipError_t hipGetLastError() { return std::exchange(LastError, hipSuccess); }

hipError_t hipExtGetLastError() { return hipGetLastError(); }

hipError_t hipPeekAtLastError() { return LastError; }

const char *hipGetErrorName(hipError_t Code) { return describe(Code).Name; }

const char *hipGetErrorString(hipError_t Code) {
  return describe(Code).Description;
}

static const KnownError &describeExactly(hipError_t Code) {
  require(describe(Code).Code == Code, "there is no such error code");
  return describe(Code);
}

hipError_t hipDrvGetErrorName(hipError_t Code, const char **Name) {
  return api([&] { out(Name) = describeExactly(Code).Name; });
}

hipError_t hipDrvGetErrorString(hipError_t Code, const char **Text) {
  return api([&] { out(Text) = describeExactly(Code).Description; });
}
