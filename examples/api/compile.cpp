// Compiles a kernel from a string, and shows where its arguments go.

#include <gpucc/API/Compile.h>
#include <iostream>

int main() {
  gpucc::api::Compilation Result = gpucc::api::compile(
      "kernel void fill(global int *out, int value) { *out = value; }",
      {"--target-env=opencl2.0"});
  std::cerr << Result.Log;
  if (!Result)
    return 1;
  std::cout << Result.Module.size() << " bytes of SPIR-V\n";
  for (const gpucc::FunctionInterface *Kernel : Result.Interface.kernels())
    for (const gpucc::Parameter &Argument : Kernel->Arguments)
      std::cout << Argument.Name << " is at " << Argument.Offset << '\n';
}
