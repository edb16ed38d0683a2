// A host would give kernels_module to clCreateProgramWithIL, and a Settings to
// clSetKernelArg.

#include "kernels.h"
#include <stdint.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  uint32_t magic;
  memcpy(&magic, kernels_module, sizeof magic);
  printf("a module of %zu bytes with the magic number %08x\n",
         kernels_module_size, magic);
  printf("Settings has %zu bytes\n", sizeof(Settings));
}
