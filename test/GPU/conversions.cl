// A conversion between integers has no rounding mode in SPIR-V. Intel's GPU compiler refuses one.

// RUN: gpucc -S %s -o - | grep FPRoundingMode | count 1
// RUN: %run-levels %s c=0,0,0,0 n=300,-300,5,-5 f=2.5 | FileCheck %s
// RUN: %if ocloc %{ gpucc %s -o %t.spv && %ocloc tgllp %t.spv %}

// CHECK: c = 127 -128 5 -5
// CHECK: n = 44 3 5 -5
kernel void k(global char4 *c, global int4 *n, float f) {
  *c = convert_char4_sat_rte(*n);
  n->x = convert_uchar_rtz(n->x);
  n->y = convert_int_rtp(f);
}
