#include "check.h"

#include <vector>

extern "C" int five() { return 5; }
#ifdef __HIP_DEVICE_COMPILE__
extern "C" int alias();
#else
extern "C" int alias() __attribute__((alias("five")));
#endif

int turn = 0;
int early();
template <typename> struct Late {
  static int value;
};
template <typename T> int Late<T>::value = early();
inline int seed = puts("") * 0 + 4;
int early() { return seed; }
int first = ++turn;
namespace inner {
int second = ++turn;
}
extern int fourth;
int *pointer = &fourth;
int third = ++turn;
int fourth = ++turn;
template struct Late<int>;

static __constant__ int factor;
inline void setFactor(int value) { OK(hipMemcpyToSymbol(factor, &value, sizeof value)); }
static __managed__ int onlyOnDevice = 2;
__global__ void scale(int *out, int by) { *out = factor * by / onlyOnDevice++; }
