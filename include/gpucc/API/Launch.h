// Runs a kernel from this process. docs/api.md has an example.

#ifndef GPUCC_API_LAUNCH_H
#define GPUCC_API_LAUNCH_H

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gpucc::api {

/// It has a copy of its bytes, and the address of what a launch is to update.
struct Argument {
  /// A scalar, a vector or a struct.
  template <typename T,
            typename = std::enable_if_t<std::is_trivially_copyable_v<T> &&
                                        !std::is_pointer_v<T>>>
  Argument(const T &Plain) : Argument(Value, &Plain, 1) {}
  template <typename T>
  Argument(std::vector<T> &Elements)
      : Argument(Buffer, Elements.data(), Elements.size()) {}
  template <typename T>
  Argument(const std::vector<T> &Elements)
      : Argument(Buffer, Elements.data(), Elements.size()) {}
  Argument(std::nullptr_t) : Kind(Buffer) {}

  template <typename T> static Argument buffer(T *Elements, size_t Count) {
    return {Buffer, Elements, Count};
  }
  static Argument local(size_t Elements) {
    Argument A = nullptr;
    A.Kind = Local;
    A.Settings = std::to_string(Elements);
    return A;
  }
  /// \p Shape is as for gpucc run, such as "640x480:rgba:unorm8".
  template <typename Vector>
  static Argument image(Vector &Pixels, std::string Shape) {
    Argument A(Image, Pixels.data(), Pixels.size());
    A.Settings = std::move(Shape);
    return A;
  }
  /// Such as "linear,normalized,repeat".
  static Argument sampler(std::string Settings) {
    Argument A = nullptr;
    A.Kind = Sampler;
    A.Settings = std::move(Settings);
    return A;
  }

  enum Kinds { Value, Buffer, Local, Image, Sampler } Kind;
  std::string Bytes, Settings;
  /// Where those bytes are from, and whether they can go back.
  const void *Home = nullptr;
  bool IsWritable = false;
  /// Of the elements, if they are numbers.
  size_t NumberBytes = 0;
  bool IsFloat = false;

private:
  template <typename T>
  Argument(Kinds Kind, T *Start, size_t Count)
      : Kind(Kind),
        Bytes(reinterpret_cast<const char *>(Start), Count * sizeof(T)),
        Home(Start), IsWritable(!std::is_const_v<T>),
        NumberBytes(std::is_arithmetic_v<T> ? sizeof(T) : 0),
        IsFloat(std::is_floating_point_v<T>) {
    static_assert(std::is_trivially_copyable_v<T>);
  }
};

struct Range {
  /// One to three numbers of work-items.
  std::vector<size_t> Global;
  /// Each is empty, or has as many.
  std::vector<size_t> Local = {}, Offset = {};
};

struct Launched {
  /// Empty if the kernel has run.
  std::string Error;
  std::string Device;
  double Seconds = 0;

  explicit operator bool() const { return Error.empty(); }
};

/// Runs a kernel once, on OpenCL or on Vulkan as \p Module asks, and waits for
/// it. The arguments are checked against the module's interface. \p Device is
/// part of a name, and $GPUCC_DEVICE if it is empty.
Launched launch(std::string_view Module, const std::string &Kernel,
                const Range &Over, const std::vector<Argument> &Arguments,
                const std::string &Device = "");

} // namespace gpucc::api

#endif
