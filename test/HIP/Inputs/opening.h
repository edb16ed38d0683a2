#include "check.h"

int turn = 0;
int first = ++turn;
namespace inner {
int second = ++turn;
}
extern int fourth;
int *pointer = &fourth;
int third = ++turn;
int fourth = ++turn;

static __constant__ int factor;
inline void setFactor(int value) { OK(hipMemcpyToSymbol(factor, &value, sizeof value)); }
__global__ void scale(int *out, int by) { *out = factor * by; }
