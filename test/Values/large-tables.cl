// One SPIR-V instruction holds at most 65,532 elements.

// RUN: %run-levels -w %s i=9,65535,70000,3 | FileCheck %s
// CHECK: i = 1 7 5 42

constant uchar square[256 * 256] = {[0 ... 65535] = 7, [9] = 1};
constant struct { char tag; short ragged[70001]; int last; } inner = {1, {[0 ... 70000] = 2, [70000] = 5}, 42};

kernel void k(global int *i) {
  i[0] = square[i[0]];
  i[1] = square[i[1]];
  i[2] = inner.ragged[i[2]];
  i[3] = (&inner)[i[3] - 3].last;
}
