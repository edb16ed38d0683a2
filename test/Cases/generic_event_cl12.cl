// wait_group_events needs no generic pointer in OpenCL 1.2.

// RUN: %run-levels %s --target-env=opencl1.2 o=10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73 t=local:64 | %exact %s
// CHECK: o = 15 11 12 {{.*}} 73

kernel void k(global int *o, local int *t) {
  event_t e = async_work_group_copy(t, o, 64, 0);
  wait_group_events(1, &e);
  o[0] = t[5];
}
