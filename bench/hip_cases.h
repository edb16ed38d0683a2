// Times HIP beside a peer, in turns, in one process and on one device. A line
// of output has a name, and the two median times in microseconds.

#ifndef GPUCC_BENCH_HIP_CASES_H
#define GPUCC_BENCH_HIP_CASES_H

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <hip/hip_runtime.h>
#include <vector>

constexpr int Tile = 16, Group = 256;

__global__ void saxpy(const float *X, float *Y, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    Y[I] = 0.5f * X[I] + Y[I];
}

__global__ void stencil(const float *X, float *Y, int N) {
  int Column = blockIdx.x * blockDim.x + threadIdx.x;
  int Row = blockIdx.y * blockDim.y + threadIdx.y, I = Row * N + Column;
  if (Column > 0 && Row > 0 && Column < N - 1 && Row < N - 1)
    Y[I] = 0.25f * (X[I - 1] + X[I + 1] + X[I - N] + X[I + N]);
}

__global__ void square(const float *X, float *Y, int N) {
  __shared__ float A[Tile][Tile], B[Tile][Tile];
  int C = threadIdx.x, R = threadIdx.y;
  int Column = blockIdx.x * blockDim.x + C, Row = blockIdx.y * blockDim.y + R;
  float Sum = 0;
  for (int T = 0; T < N; T += Tile) {
    A[R][C] = X[Row * N + T + C];
    B[R][C] = X[(T + R) * N + Column];
    __syncthreads();
    for (int K = 0; K < Tile; ++K)
      Sum += A[R][K] * B[K][C];
    __syncthreads();
  }
  Y[Row * N + Column] = Sum;
}

__global__ void reduce(const float *X, float *Y, int N) {
  __shared__ float Partial[Group];
  int T = threadIdx.x, I = blockIdx.x * blockDim.x + T;
  Partial[T] = I < N ? X[I] : 0;
  for (int Half = Group / 2; Half > 0; Half /= 2) {
    __syncthreads();
    if (T < Half)
      Partial[T] += Partial[T + Half];
  }
  if (T == 0)
    Y[blockIdx.x] = Partial[0];
}

__global__ void potential(const float *X, float *Y, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  float Sum = 0;
  for (int J = 0; J < N; ++J) {
    float Distance = X[J] - X[I];
    Sum += rsqrtf(Distance * Distance + 1);
  }
  Y[I] = Sum;
}

struct Case {
  const char *Label, *Name;
  void (*Kernel)(const float *, float *, int);
  int N;
  dim3 Grid, Block;
  /// A sample is so many waits, each after so many launches.
  int Waits = 1, Launches = 1;
};

constexpr int Elements = 1 << 22, Samples = 101;
constexpr size_t Bytes = Elements * sizeof(float);

static const Case Cases[] = {
    {"kernel: saxpy", "saxpy", saxpy, Elements, Elements / Group, Group},
    {"kernel: stencil", "stencil", stencil, 2048, {128, 128}, {Tile, Tile}},
    {"kernel: tiled matrix product",
     "square",
     square,
     256,
     {16, 16},
     {Tile, Tile}},
    {"kernel: reduction", "reduce", reduce, Elements / 4, Elements / 4 / Group,
     Group},
    {"kernel: all pairs", "potential", potential, 2048, 2048 / Group, Group},
    {"launch: queued", "saxpy", saxpy, 1, 1, 1, 1, 1000},
    {"launch: awaited", "saxpy", saxpy, 1, 1, 1, 200, 1},
};

static void check(int Code, int Line = __builtin_LINE()) {
  if (!Code)
    return;
  fprintf(stderr, "line %d failed with %d\n", Line, Code);
  exit(1);
}

class HIP {
public:
  HIP() {
    check(hipMalloc(&X, Bytes));
    check(hipMalloc(&Y, Bytes));
  }
  void copy(void *To, const void *From) {
    check(hipMemcpy(To, From, Bytes, hipMemcpyDefault));
  }
  void launch(const Case &C) { C.Kernel<<<C.Grid, C.Block>>>(X, Y, C.N); }
  void wait() { check(hipDeviceSynchronize() || hipGetLastError()); }

  float *X, *Y;
};

template <typename Side>
static std::vector<float> resultOf(Side &S, const Case &C) {
  std::vector<float> Values(Elements);
  for (int I = 0; I < Elements; ++I)
    Values[I] = I % 101 / 8.0f;
  S.copy(S.X, Values.data());
  S.copy(S.Y, Values.data());
  S.launch(C);
  S.wait();
  S.copy(Values.data(), S.Y);
  return Values;
}

template <typename Side> static double sample(Side &S, const Case &C) {
  auto Start = std::chrono::steady_clock::now();
  for (int W = 0; W < C.Waits; ++W) {
    for (int L = 0; L < C.Launches; ++L)
      S.launch(C);
    S.wait();
  }
  std::chrono::duration<double, std::micro> Time =
      std::chrono::steady_clock::now() - Start;
  return Time.count() / (C.Waits * C.Launches);
}

static double median(std::vector<double> Times) {
  std::sort(Times.begin(), Times.end());
  return Times[Times.size() / 2];
}

template <typename Side, typename List>
static void compare(HIP &Ours, Side &Peer, const List &Chosen) {
  for (const Case &C : Chosen) {
    Peer.select(C);
    std::vector<float> Got = resultOf(Ours, C), Wanted = resultOf(Peer, C);
    check(!std::equal(Got.begin(), Got.end(), Wanted.begin(),
                      [](float A, float B) {
                        return std::abs(A - B) <= 1e-4f * std::abs(B);
                      }));
    std::vector<double> OurTimes, PeerTimes;
    for (int I = 0; I < Samples; ++I) {
      OurTimes.push_back(sample(Ours, C));
      PeerTimes.push_back(sample(Peer, C));
    }
    printf("%s\t%f\t%f\n", C.Label, median(OurTimes), median(PeerTimes));
  }
}

#endif
