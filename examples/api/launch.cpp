// Compiles a kernel and runs it. With --target-env=vulkan1.2 it runs on Vulkan.

#include <gpucc/API/Compile.h>
#include <gpucc/API/Launch.h>
#include <iostream>

constexpr char Source[] = R"(
kernel void saxpy(float a, global const float *x, global float *y) {
  y[get_global_id(0)] += a * x[get_global_id(0)];
})";

int main(int Count, char **Flags) {
  auto Built = gpucc::api::compile(Source, {Flags + 1, Flags + Count});
  std::cerr << Built.Log;
  if (!Built)
    return 1;
  std::vector<float> X = {1, 2, 3, 4}, Y = {10, 20, 30, 40};
  auto Ran = gpucc::api::launch(Built.Module, "saxpy", {{4}}, {2.5F, X, Y});
  if (!Ran) {
    std::cerr << Ran.Error << '\n';
    return 1;
  }
  for (float Value : Y)
    std::cout << Value << ' ';
  std::cout << "on " << Ran.Device << '\n';
}
