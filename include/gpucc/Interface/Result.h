// A value or an error message, for the libraries that do without LLVM.

#ifndef GPUCC_INTERFACE_RESULT_H
#define GPUCC_INTERFACE_RESULT_H

#include <string>
#include <utility>
#include <variant>

namespace gpucc {

struct Failure {
  std::string Message;
};

template <typename T = std::monostate> class [[nodiscard]] Result {
public:
  Result() = default;
  Result(T Value) : State(std::move(Value)) {}
  Result(Failure F) : State(std::move(F)) {}

  explicit operator bool() const { return State.index() == 0; }
  T &operator*() { return *std::get_if<T>(&State); }
  T *operator->() { return std::get_if<T>(&State); }
  const Failure &failure() const { return *std::get_if<Failure>(&State); }

private:
  std::variant<T, Failure> State;
};

} // namespace gpucc

#endif
