// After a uniform loop, PoCL has the whole work-group take one side of a branch.

// RUN: %run-levels %s --global 4 --local 4 out=7,7,7,7 in=0,0 n=2 | %exact %s
// CHECK: out = 0 0 1 1
kernel void threshold(global int *out, global const int *in, int n) {
  int x = get_global_id(0), sum = 0;
  for (int i = 0; i < n; i++)
    sum += in[i] ^ x;
  if (sum > 3)
    out[x] = 1;
  else
    out[x] = 0;
}
