// Constants to more than one real's precision. Each part is what remains of the
// number, rounded to nearest. In the _SHORT ones all parts but the last are
// rounded to few enough bits that their product with an exponent, or with a
// count of quadrants below MANY_QUADRANTS, is exact.
//
// TWO_OVER_PI_WORDS is 2/pi in fixed point, with one word before the point.

#ifndef GPUCC_DEVICELIB_VULKAN_CONSTANTS_H
#define GPUCC_DEVICELIB_VULKAN_CONSTANTS_H

#if BITS == 32
#define PI (pair)(0x1.921fb6p+1, -0x1.777a5cp-24)
#define LN2 (pair)(0x1.62e43p-1, -0x1.05c61p-29)
#define LN10 (pair)(0x1.26bb1cp+1, -0x1.12aabap-25)
#define LOG_PI (pair)(0x1.250d04p+0, 0x1.1cf438p-25)
#define HALF_LOG_2PI (pair)(0x1.d67f1cp-1, 0x1.0c97d6p-26)
#define TWO_THIRDS (pair)(0x1.555556p-1, -0x1.555556p-26)
#define LN2_SHORT (pair)(0x1.62e4p-1, 0x1.7f7d1cp-20)
#define LOG10_2_SHORT (pair)(0x1.3442p-2, -0x1.95ec1p-19)
#define HALF_PI_SHORT                                                          \
  (real4)(0x1.922p+0, -0x1.2aeep-18, -0x1.e974p-35, 0x1.1a6264p-54)
#define TWO_OVER_PI_WORDS                                                      \
  0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599,      \
      0x3c439041, 0xfe5163ab
#else
#define PI (pair)(0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53)
#define LN2 (pair)(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56)
#define LN10 (pair)(0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53)
#define LOG_PI (pair)(0x1.250d048e7a1bdp+0, 0x1.7abf2ad8d5088p-57)
#define HALF_LOG_2PI (pair)(0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55)
#define TWO_THIRDS (pair)(0x1.5555555555555p-1, 0x1.5555555555555p-55)
#define LN2_SHORT (pair)(0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45)
#define LOG10_2_SHORT (pair)(0x1.34413509f78p-2, 0x1.fef311f12b358p-46)
#define HALF_PI_SHORT                                                          \
  (real4)(0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69,                  \
          0x1.b839a252049c1p-104)
#define TWO_OVER_PI_WORDS                                                      \
  0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0,                  \
      0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,              \
      0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,              \
      0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,              \
      0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,              \
      0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea,              \
      0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab
#endif

#endif
