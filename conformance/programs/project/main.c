#include <hip/hip_runtime_api.h>
#include <stdio.h>

void launch(int *number);

int main(void) {
  int number = 7, *onDevice;
  if (hipMalloc((void **)&onDevice, sizeof number) ||
      hipMemcpy(onDevice, &number, sizeof number, hipMemcpyHostToDevice))
    return 1;
  launch(onDevice);
  if (hipMemcpy(&number, onDevice, sizeof number, hipMemcpyDeviceToHost))
    return 1;
  printf("%d\n", number);
}
