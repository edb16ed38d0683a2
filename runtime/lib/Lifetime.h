// Storage that a program's static constructors and destructors can rely on, and
// the objects behind the API's handles.

#ifndef GPUCC_RUNTIME_LIFETIME_H
#define GPUCC_RUNTIME_LIFETIME_H

#include "Error.h"
#include <memory>
#include <mutex>
#include <pthread.h>
#include <unordered_map>

namespace gpucc::hip {

/// The process's one T. It is made on first use, and never destroyed.
template <typename T> T &immortal() {
  static T *Object = new T;
  return *Object;
}

/// The calling thread's T. Unlike a thread_local, it survives a call of exit().
template <typename T> T &perThread() {
  static pthread_key_t Key = [] {
    pthread_key_t New;
    if (pthread_key_create(&New, [](void *P) { delete static_cast<T *>(P); }))
      fail(hipErrorOperatingSystem, "there are no thread-specific keys left");
    return New;
  }();
  auto *Object = static_cast<T *>(pthread_getspecific(Key));
  if (!Object)
    pthread_setspecific(Key, Object = new T);
  return *Object;
}

/// Handles are numbers that are never used twice, so a stale one is an error,
/// and an object lives until the calls that are using it have returned.
template <typename Handle, typename T> class HandleTable {
public:
  explicit HandleTable(const char *Noun) : Noun(Noun) {}

  Handle add(std::shared_ptr<T> Object) {
    std::lock_guard Guard(Lock);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
    auto New = reinterpret_cast<Handle>(Next += 16);
    Objects.emplace(New, std::move(Object));
    return New;
  }

  std::shared_ptr<T> get(Handle H) {
    std::lock_guard Guard(Lock);
    return find(H)->second;
  }

  std::shared_ptr<T> take(Handle H) {
    std::lock_guard Guard(Lock);
    return std::move(Objects.extract(find(H)).mapped());
  }

  /// As take(), for a handle that may be gone.
  void drop(Handle H) {
    std::unique_lock Guard(Lock);
    // Its destructor may drop others.
    auto Entry = Objects.extract(H);
    Guard.unlock();
  }

private:
  auto find(Handle H) {
    auto Found = Objects.find(H);
    if (Found == Objects.end())
      fail(hipErrorInvalidHandle, std::string("the ") + Noun +
                                      " was never made, or has been destroyed");
    return Found;
  }

  const char *Noun;
  std::mutex Lock;
  uintptr_t Next = 0x1000;
  std::unordered_map<Handle, std::shared_ptr<T>> Objects;
};

} // namespace gpucc::hip

#endif
