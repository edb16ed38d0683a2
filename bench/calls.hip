// Each kernel passes one kind of aggregate through a function, in a loop.
//
// The functions are marked used, so no compiler changes their signatures and the ABI is what is
// measured. The kinds are ones that kernels pass: some that Clang handles well, some whose
// registers it miscounts, and one that is too large for registers in any mode.

#define DEVICE __attribute__((device))
#define BENCHMARK(Type, member, body)                                                    \
  extern "C" DEVICE __attribute__((noinline, used)) Type step##Type(Type x, int n) {     \
    body;                                                                                \
    return x;                                                                            \
  }                                                                                      \
  extern "C" __attribute__((global)) void k##Type(Type *p, int rounds) {                 \
    Type x = p[1];                                                                       \
    for (int n = 0; n < rounds; n++)                                                     \
      x = step##Type(x, n);                                                              \
    p[1] = x;                                                                            \
    *reinterpret_cast<float *>(p) = x.member;                                            \
  }

struct Complex { float re, im; };
BENCHMARK(Complex, re, x = Complex({x.im + n, x.re}))

struct Ray { float origin[3], direction[3], length; int depth; };
BENCHMARK(Ray, origin[0], for (int i = 0; i < 3; i++) x.origin[i] += x.direction[i] * n)

struct Matrix { float m[4][4]; };
BENCHMARK(Matrix, m[3][0], for (int i = 0; i < 4; i++) x.m[3][i] += x.m[0][i] * n)

struct Flags { unsigned a:1, b:1, c:1, d:1, e:2, f:2, g:2, h:2, i:1, j:1, k:1, l:1, m:4, o:4, p:4, q:4; int x, y; };
BENCHMARK(Flags, y, x.m += n; x.y ^= x.m + x.a)

struct Sphere { float centre[3], radius; };
struct Box { float low[3], high[3]; };
struct Triangle { float corners[3][3]; };
struct Shape { union { Sphere sphere; Box box; Triangle triangle; }; int kind; };
BENCHMARK(Shape, sphere.radius, x.sphere.radius += x.kind ? x.box.high[1] : n)

struct Block { unsigned char bytes[64]; };
BENCHMARK(Block, bytes[63], x.bytes[63] = x.bytes[63] * x.bytes[0] ^ n)

struct Pixel { unsigned char r, g, b, a; };
struct Patch { Pixel p00, p01, p02, p10, p11, p12, p20, p21, p22; };
BENCHMARK(Patch, p11.r, x.p11.r = (x.p11.r * x.p00.r + x.p22.r) ^ n)

struct Point { float x, y, z; };
struct Particle : Point { Point velocity; float mass; };
BENCHMARK(Particle, x, x.x += x.velocity.x * n)

struct Filter { float taps[24]; int length; };
BENCHMARK(Filter, taps[0], x.taps[0] += x.taps[23] * n)
