// A module with the first format of the manifest keeps running.

// RUN: spirv-as --target-env spv1.0 %S/Inputs/version-1.spvasm -o %t.spv
// RUN: gpucc %s -o %t && %t %t.spv

#include "Inputs/check.h"

int main(int, char **arguments) {
  hipModule_t module;
  hipFunction_t kernel;
  int *out = allocate<int>(1);
  void *values[] = {&out};
  OK(hipModuleLoad(&module, arguments[1]));
  OK(hipModuleGetFunction(&kernel, module, "fetch"));
  OK(hipModuleLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, sizeof(int), nullptr, values, nullptr));
  waitForKernels();
  EXPECT(*out == 4);
  return verdict();
}
