// A table of pointers, and a constant that Clang leaves as an expression at -O0.

// RUN: %run-levels %s out=zeros:4 n=1 | %exact %s
// CHECK: out = 100 30 5 1

constant int numbers[] = {10, 20, 30};
constant struct Row { constant char *name; constant int *number; } rows[] = {{"ab", numbers}, {"cd", numbers + 2}};
constant struct Row *constant pointers[] = {rows, rows + 1};

kernel void k(global int *out, int n) {
  out[0] = pointers[n]->name[1];
  out[1] = *pointers[n]->number;
  char3 c = n;
  c.xy = as_char2((short)261);
  out[2] = c.x;
  out[3] = c.y;
}
