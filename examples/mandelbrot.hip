// Draws the Mandelbrot set with a lambda as the kernel's body, and std::complex on the device.

#include <complex>
#include <hip/hip_runtime.h>

template <class Body> __global__ void forEachPixel(Body body) { body(threadIdx.x, blockIdx.x); }

__constant__ char shades[] = " .:-=+*#%@";

int main() {
  constexpr int width = 72, height = 25, middle = height / 2;
  char *picture;
  if (hipMallocManaged(&picture, sizeof(char[height][width])) != hipSuccess)
    return 1;

  forEachPixel<<<height, width>>>([=] __device__(int x, int y) {
    std::complex<float> c(x / 24.f - 2.25f, (y - middle) / 10.f), z;
    int steps = 0;
    for (; steps < 27 && std::norm(z) < 4; ++steps)
      z = z * z + c;
    picture[y * width + x] = shades[steps / 3];
  });
  if (hipGetLastError() != hipSuccess || hipDeviceSynchronize() != hipSuccess)
    return 1;

  for (int y = 0; y < height; ++y)
    printf("%.*s\n", width, &picture[size_t(y) * width]);
  return hipFree(picture);
}
