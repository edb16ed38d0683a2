// A sum of 32 bytes.

// RUN: %run-levels %s --target-env=opencl1.2 o=0 a=200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231 | %exact %s
// CHECK: o = 6896

kernel void k(global int *o, global const uchar *a) {
  int s = 0;
  #pragma unroll
  for (int i = 0; i < 32; i++) s += a[i];
  o[0] = s;
}
