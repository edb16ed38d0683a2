// What the programs of the compile-time benchmark share. Each computes on the
// device and on the host, and compares the two.

#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <hip/hip_runtime.h>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

inline void check(hipError_t Code) {
  if (Code != hipSuccess)
    throw std::runtime_error(std::string("HIP: ") + hipGetErrorString(Code));
}

template <typename T> class OnDevice {
public:
  explicit OnDevice(const std::vector<T> &Values) : Size(Values.size()) {
    check(hipMalloc(&Data, Size * sizeof(T)));
    check(hipMemcpy(Data, Values.data(), Size * sizeof(T),
                    hipMemcpyHostToDevice));
  }
  explicit OnDevice(size_t Size) : OnDevice(std::vector<T>(Size)) {}
  OnDevice(const OnDevice &) = delete;
  ~OnDevice() { (void)hipFree(Data); }

  std::vector<T> fetch() const {
    std::vector<T> Values(Size);
    check(hipMemcpy(Values.data(), Data, Size * sizeof(T),
                    hipMemcpyDeviceToHost));
    return Values;
  }

  T *Data = nullptr;
  const size_t Size;
};

template <typename T> std::vector<T> noise(size_t Size, double Limit) {
  static std::mt19937 Engine(1);
  std::uniform_real_distribution<double> Uniform(0, Limit);
  std::vector<T> Values(Size);
  std::generate(Values.begin(), Values.end(),
                [&] { return T(Uniform(Engine)); });
  return Values;
}

template <typename Work> void timed(const std::string &Name, Work Launch) {
  auto Start = std::chrono::steady_clock::now();
  Launch();
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::chrono::duration<double, std::milli> Taken =
      std::chrono::steady_clock::now() - Start;
  std::cout << Name << ": " << Taken.count() << " ms\n";
}

template <typename T>
int verdict(const std::vector<T> &Got, const std::vector<T> &Wanted,
            double Tolerance = 0) {
  auto [Wrong, Right] =
      std::mismatch(Got.begin(), Got.end(), Wanted.begin(), [&](T A, T B) {
        return std::abs(double(A) - B) <= Tolerance * (1 + std::abs(double(B)));
      });
  if (Wrong == Got.end())
    std::cout << "passed" << std::endl;
  else
    std::cerr << "element " << Wrong - Got.begin() << " is " << *Wrong
              << ", and not " << *Right << std::endl;
  return Wrong != Got.end();
}
