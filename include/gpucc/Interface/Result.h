// A value or an error message, for the libraries that do without LLVM.

#ifndef GPUCC_INTERFACE_RESULT_H
#define GPUCC_INTERFACE_RESULT_H

#include <cstdint>
#include <string>
#include <utility>
#include <variant>

namespace gpucc {

struct Failure {
  std::string Message;
};

/// The two ways in which stored data can fail to open.
inline std::string newerFormat(const std::string &What, uint64_t Has,
                               unsigned Known) {
  return "the " + What + " has format version " + std::to_string(Has) +
         ", and this gpucc reads up to " + std::to_string(Known) +
         "; use a newer gpucc";
}
inline std::string damagedFormat(const std::string &What, std::string Problem) {
  // The JSON library's messages open with "[json.exception.<kind>] ".
  if (Problem.rfind("[json", 0) == 0)
    Problem.erase(0, Problem.find(' ') + 1);
  return "the " + What + " is damaged: " + Problem;
}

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
